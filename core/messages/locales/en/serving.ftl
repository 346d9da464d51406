## Finding the built app

site-remedy = `pip install sealbook` has it, and so has a release's archive. In a checkout, run `cargo xtask site`. If it lies elsewhere, set SEALBOOK_SITE to its folder.
site-not-found = the built app was not found
    .hint = { site-remedy }
site-named-wrongly = SEALBOOK_SITE names { $folder }, which does not hold the built app
    .hint = Set it to the folder that has index.html, rater.html and check.html, or unset it.
site-packets-as-json = The rater's page was not found, so packets are JSON files, which raters open in the app. For HTML that opens by itself, run this again with the built app. { site-remedy }

## Charts as PDF and PNG

chart-no-font = this machine has no font to set the chart's text in
    .hint = Install one, such as DejaVu Sans (fonts-dejavu-core on Debian), or end the name in .svg.
chart-letter-missing = no font on this machine has the chart's letter “{ $letter }”
    .hint = Install one that has it, such as Noto Sans CJK for Hangul (fonts-noto-cjk on Debian), or end the name in .svg.
chart-not-converted = the chart could not be converted: { $cause }
    .hint = End the name in .svg.

## `sealbook app`

app-address = Sealbook is at { $address } (Ctrl+C stops it)
app-serves-folder = The browser works on its own copy of the study. Steps taken there reach { $dir } when you choose “Save to the folder”. Whoever has this address can read the study's private texts.
app-serves-file = The browser works on its own copy of the study, and { $file } stays as it is. To keep steps taken there, choose “Download a backup”.
app-no-browser = No browser could be opened. Copy the address into one.
app-port-taken = port { $port } is in use
    .hint = If Sealbook runs there already, stop it with Ctrl+C first. Or take another port, for which the browser keeps a separate list of studies.
    .command = --port { $other }
app-cannot-listen = cannot serve on port { $port }: { $cause }
    .hint = Take another port.
    .command = --port { $other }

## A folder's study in the app

folder-saved = { $count ->
    [0] The folder has every step already.
    [one] Saved one step to the folder.
   *[other] Saved { $count } steps to the folder.
}
folder-busy = a command is at work in { $dir }, so nothing was saved
    .hint = Your steps are still in the browser. Save again once the command has ended.
folder-forked = the folder and the browser have each taken steps that the other lacks, and both are kept as they are
    .hint = Download a backup of the browser's copy, join the two with `sealbook study merge { $dir } BACKUP`, and read the folder again.
folder-copy-left = This is the folder's copy. The other has steps that the folder lacks: open it from the list of studies to see how to join them.
folder-merged-already = Once they are joined, this copy can be deleted from the list of studies.
folder-has-all = This is the browser's copy of { $dir }, which has all its steps.
folder-lacks = { $count ->
    [one] One step is
   *[other] { $count } steps are
} only in this browser, and not yet in { $dir }.
folder-save = Save to the folder
folder-read = Read the folder again
served-opening = Opening the study
study-not-served = the command that served this study has stopped
    .hint = Run `sealbook app` with the study again, and open the address that it prints. What you did in this browser is kept.
