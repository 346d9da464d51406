### The command line. Its help is in the flags' doc comments.

cli-note = note: { $text }
cli-error = error: { $text }
cli-hint = hint: { $text }
cli-answers = Run the line that says what you mean:
cli-question = { $text } (to say so, add one of: { $answers })
cli-wrote = Wrote { $file }
cli-run = Run { $run }, { $title }: { $state }
cli-counts = { $cases ->
    [one] 1 case
   *[other] { $cases } cases
}, { $done } of { $total } outputs
cli-rater = { $name } has rated { $done } of { $total }
cli-packet = { $name }: { $count ->
    [one] 1 item
   *[other] { $count } items
} in { $file }
cli-blocker = To do: { $text }
cli-next = Next: sealbook study { $state ->
    [draft] freeze DIR
    [frozen] seal DIR
    [sealed] reveal DIR
    [revealed] evaluate DIR
   *[evaluated] export DIR --out FILE
}
cli-evaluated-before = The run was evaluated before. These are its recorded results.
cli-torn-line = The ledger's last line was cut short, so that one command was lost. Do it again.
cli-vault-copied = The vault is kept out of git, so it was also copied to { $folder }
cli-vault-not-copied = The vault could not be copied ({ $cause }). Keep a backup: sealbook study export DIR --backup --out FILE

cannot-read = cannot read { $file }: { $cause }
cannot-write = cannot write { $file }: { $cause }
no-randomness = the system gives no secure random numbers: { $cause }
no-data-folder = this user has no data folder
no-pareto-chart = a Pareto chart needs two metrics, scored on cases that all conditions share
no-study = there is no study in { $dir }
    .hint = Check the folder's name, or start one.
    .command = sealbook study init DIR --plan FILE
study-exists = there is a study in { $dir } already
    .hint = Choose another folder, or clone its run and change the plan.
    .command = sealbook study clone DIR
study-diverges = the study in { $dir } has another history than this file
    .hint = Merge the two, or import the file into another folder to keep both.
    .command = sealbook study merge { $dir } FILE
cli-lab-step = Step { $step } of 10: { $name }
cli-lab-offer = { $index ->
    [0] Next: { $offer }
   *[other] Or: { $offer }
}
cli-lab-receipt = Receipt of everything so far: { $hash }
cli-lab-exception = give a scene's number and one of unused, evidence, development, block and final, as in 12=unused
cli-lab-no-calls = The lab's next step is not a call.
    .hint = Start a run first.
    .command = sealbook persona status DIR
