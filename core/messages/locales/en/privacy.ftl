## Private texts

private-slice = Group { $number }
private-too-late = the cases can no longer be made private: run { $run } was frozen while they were public, so its case ids and clusters are in the ledger for good
    .hint = Start a new study with cases under "private", or mark only prompts and outputs in this one.
warn-version-1-private = Part of this study was recorded under version 1, which keeps case ids, clusters, reasons, a judge's prompt and the hashes of a lab's rules in every bundle. Read the bundle before you share it.
