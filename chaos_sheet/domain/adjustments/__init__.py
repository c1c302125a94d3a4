"""Changes to a figure, such as "+10 WS", as a row's words state them and its effects make them."""
