"""Other people's formats: tables in and out."""
