"""Adventures and Markdown notes, on their way out of a campaign and into one."""
