"""A whole campaign as one file that another installation imports."""
