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
    .hint = Download a backup of the browser's copy, join the two with “sealbook study merge { $dir } BACKUP”, and read the folder again.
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
    .hint = Run “sealbook app” with the study again, and open the address that it prints. What you did in this browser is kept.

## A run behind one button

unattended-title = Run it all
unattended-text = Sealbook takes every step that needs no person: the freeze, the calls, the seal, the reveal, the judges and the evaluation. It stops where it needs you, and carries on from where it stands after a stop or a reload.
unattended-action = Run as far as it goes
unattended-key = Key to send to { $endpoint }
unattended-variable = Value of { $name }
unattended-accept-failures = Record a system's failures even where it gives nothing else
unattended-confirm = { $state ->
    [draft] The plan, prompts and cases are frozen first. No step can be taken back,
   *[other] No step can be taken back,
} and after the evaluation no score can be added or changed. Your cases and outputs go to the addresses listed here, if any, and to no others.
unattended-evaluated = The run is evaluated.
unattended-stopped = Stopped. What was done is kept, and the same button carries on.
unattended-waits = The run has gone as far as it can without you: { $reasons }.
service-blocked = the server is not running, or does not allow requests from { $origin } (CORS). “sealbook run” needs no such permission

local-code-title = Run it outside the browser
local-code-text = A browser cannot run commands or Python functions, or read the files that a plan freezes.
local-code-way = { $source ->
    [folder] Save any new steps to the folder, and carry on in the folder that holds the code. Then read the folder again.
   *[backup] Download a backup, and carry on in the folder that holds the code. “sealbook app” then opens the results.
}
local-code-functions = To call the functions, run the Python program that made this study again, on the folder { $dir }.
local-code-unfrozen = the freeze records the hashes of the code, which a browser cannot read
    .hint = Run it outside the browser.
frozen-code-title = Frozen code
frozen-code-help = The freeze recorded these. Checking a bundle runs no code, so what the code gave is taken on trust.
code-failures-title = Failures of the code
scores-only-cases = Every metric is imported, so the cases need no inputs. A table of ids will do.
scores-only-columns = ids alone
scores-only-title = Add the scores
scores-only-text = Every metric is imported, so this run needs no outputs. Adding the scores seals it too. To read outputs beside their scores, add the outputs first.

## Code in the plan's form

plan-maker = Outputs come from
output-maker = { $maker ->
    [service] An HTTP address
    [command] A command
    [function] A Python function
   *[prompt] A model or a file
}
plan-command = Command
plan-command-help = Such as python app.py. It reads one case as JSON on standard input, and prints the output. Quote a word that has blanks or backslashes. A browser cannot run it: the Run tab gives the command line that does.
plan-scorer-command-help = Such as python score.py. It reads a case, an output and a label as JSON on standard input, and prints a number. A browser cannot run it: the Run tab gives the command line that does.
plan-command-unclosed = Type a program and its arguments, and close every quote.
plan-function-help = The Python function { $name }. Only the program that has it can run it.
plan-service-url = Address
plan-service-url-help = Such as http://localhost:8000/ask. To be called from this page, the server must allow it (CORS).
plan-service-method = Method
plan-service-output = Where the output lies in the reply (optional)
plan-service-output-help = Such as choices.0.text. By default, the whole reply is the output.
plan-service-body = Body (optional)
plan-service-body-help = JSON such as {"{"}"question": "{"{{"}input{"}}"}"{"}"}. By default, the case as JSON.
plan-service-headers = Headers (optional)
plan-service-headers-help = JSON such as {"{"}"Authorization": "Bearer ${"{"}MY_TOKEN{"}"}"{"}"}. Never type a key here: the Run tab asks for each variable's value.
plan-system-settings = More settings for the system
plan-system-columns = Columns that it gets (optional)
plan-system-columns-help = With commas between them. By default, all that do not give the label away.
plan-code-files = Files to freeze (optional)
plan-code-files-help = Files or folders, with commas between them. By default, those that the command names.
plan-code-timeout = Longest wait in seconds (optional)
plan-code-timeout-help = By default { $seconds }. A call that takes longer is a failure.

## Conversations in the plan's form

plan-scored-title = Score another part of a conversation
plan-scored-part = Part to read
plan-scored-field = Or a field of the output
plan-scored-field-help = Such as passages, where an output has its own retrieved passages.
plan-tool = Tool (optional)
plan-tool-arguments = Arguments as JSON (optional)
plan-only-these = No other calls are allowed
