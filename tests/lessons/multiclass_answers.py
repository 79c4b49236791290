"""The numbers of the lessons, worked out without pyclassic."""
