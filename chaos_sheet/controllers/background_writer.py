"""A worker thread for writing files, so that the window does not wait for the disk."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait

from chaos_sheet.errors import UserError

WRITE_DELAY_MS = 400
"""How long after a change it is written."""


class BackgroundWriter:
    """Runs write jobs on one worker thread, one at a time and in the order given.

    Call its methods only from the UI thread. A job runs on the worker thread, so it must not
    touch widgets or anything that the UI thread may be changing.

    Only the latest job is tracked. If that fails, `error_message` says why; the failure of an
    earlier job can be seen only through the future that `write` returned for it.
    """

    def __init__(self) -> None:
        self._executor = ThreadPoolExecutor(1)
        self._latest_job: Future[None] | None = None
        self._latest_error = ""

    def write(self, job: Callable[[], None], replace_waiting: bool = False) -> Future[None]:
        """Queues a job and returns at once.

        With `replace_waiting`, the previous job is cancelled if it has not yet begun.
        """
        if replace_waiting and self._latest_job:
            self._latest_job.cancel()
        self._latest_job = self._executor.submit(job)
        return self._latest_job

    def finish(self) -> None:
        """Waits until every queued job has ended. It does not raise their errors."""
        if self._latest_job:
            wait([self._latest_job])

    @property
    def is_busy(self) -> bool:
        return self._latest_job is not None and not self._latest_job.done()

    @property
    def error_message(self) -> str:
        """Returns the message of the latest job's `UserError`, or "" if the job succeeded.

        While the job is pending, the previous answer stands. Any other exception from the job
        is raised here, once.
        """
        if self._latest_job and self._latest_job.done():
            finished_job = self._latest_job
            self._latest_job = None
            self._latest_error = ""
            try:
                finished_job.result()
            except UserError as error:
                self._latest_error = str(error)
        return self._latest_error
