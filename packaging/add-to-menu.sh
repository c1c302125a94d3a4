#!/bin/sh
# Put this folder's Chaos Sheet in the desktop's menu. Run it again if the folder moves.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications
mkdir -p "$menu"
{
    grep -v '^Exec=\|^Icon=' "$here/chaos-sheet.desktop"
    printf 'Exec="%s/chaos-sheet" %%f\nIcon=%s/chaos-sheet.png\n' "$here" "$here"
} > "$menu/chaos-sheet.desktop"
echo "Chaos Sheet is in the menu."
