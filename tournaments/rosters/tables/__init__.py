"""A paste, a CSV file or a workbook to rows of cells. Nothing here knows what the rows mean."""
