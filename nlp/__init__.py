"""Text in, values out. Nothing here touches the database."""
