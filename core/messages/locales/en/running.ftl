### `sealbook run`, and the commands that a plan names.

run-needs-folder = the study needs a folder to be kept in
    .hint = Name one. The same command resumes from it.
    .command = sealbook run { $plan } --cases FILE --out FOLDER
run-needs-plan = { $dir } is a folder, and --out, --cases and --new-run go with a plan's file
    .hint = Name the plan's file first, or the study's folder alone.
    .command = sealbook run PLAN --cases FILE --out { $dir }
run-needs-cases = the study has no cases yet
    .hint = Give a table with a case id and an input in each row.
    .command = --cases FILE
run-next-commands = Next:
run-replaced = Its plan, cases or code were changed, and a new run took its place.

plan-differs = run { $run } was frozen with another plan, which differs in { $keys }
    .hint = Undo the change, or start a new run. Run { $run } stays on the record.
    .command = --new-run
cases-differ-from-run = run { $run } was frozen with other cases or labels than those in { $files }
    .hint = Give the frozen cases, or start a new run. Run { $run } stays on the record.
    .command = --new-run
tables-differ = run { $run } lacks some of what is in { $files }, or has it otherwise, and can no longer take it
    .hint = Give what the run has, or start a new run from the plan. Run { $run } stays on the record.
    .command = --new-run
code-differs = the results of run { $run } are of other code: { $names } changed since
    .hint = Start a new run to test the code as it is now. Run { $run } stays on the record.
    .command = --new-run
made-before-this-freeze = these files exist already, so they were not made after a freeze that is still to come
    .hint = State that they are older. Or freeze without them, and then make them anew.
    .command = --made before-freeze
scores-not-yet = The run cannot take scores before its reveal. Give them again then.

code-folder-missing = the plan's code was in { $folder }, and there is no such folder
    .hint = Say where it is now.
    .command = --run-code-in FOLDER
code-files-too-many = the plan names more than { $limit } files as its code
    .hint = In `files`, name only the files and folders that decide the outputs.
code-file-too-large = { $file } is larger than { $limit } MiB, too large to be frozen as code
    .hint = In `files`, name the other files, and one that holds this file's checksum.
program-not-executable = the file may not be run. Name its interpreter first, or make it executable
program-not-in-folder = there is no such file, seen from { $folder }
program-needs-path = it is not on the PATH. For the file beside the plan, name its interpreter first, or write ./{ $program }
program-not-on-path = it is not on the PATH
no-code-scorer = the plan has no metric that code scores
would-run = The plan runs: { $code }

options-unusable = { $cause }
lab-nothing-scored = No run of the lab has been scored yet.
    .hint = Follow the lab's next step.
    .command = sealbook persona status DIR
