"""The seats' colours, by their names in the style sheets: for pages, and for the lab's reports."""

COLOURS = ("red", "blue", "gold", "green", "violet", "sky", "orange", "pink", "brown", "lime", "slate", "teal")
