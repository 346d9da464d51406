### Spreadsheets, other tools' logs, and CSV export.
