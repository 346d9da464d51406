### Spreadsheets, other tools' logs, and CSV export.

## Archives and workbooks

file-twice = this file was given twice
archive-damaged = the file is cut off or damaged ({ $cause })
    .hint = Copy, download or save it again.
archive-unknown = this archive is neither an xlsx workbook nor an Inspect AI log
    .hint = Save a spreadsheet as xlsx or “CSV UTF-8”. Unpack any other archive, and give the files in it.
unpacked-too-large = unpacked, the file is larger than the limit of { $limit } MiB
    .hint = Split it, or leave out what is not needed.
workbook-old-or-locked = this is an xls workbook, or one with a password
    .hint = Save it as xlsx, without a password.
sheet-unknown = there is no sheet “{ $sheet }”; the sheets are { $sheets }
sheets-differ = the sheets { $sheets } have different columns
    .hint = Choose the sheet to read.
    .command = --sheet NAME
formula-not-calculated = a formula in this row has no value yet
    .hint = Open the workbook in a spreadsheet program and save it, which calculates them.
note-sheets-passed-over = passed over these sheets: { $sheets }
note-unheaded-cells = passed over cells to the right of the header

## Other tools' results

log-unscored = this { $name } file has no scores
    .hint = Score it with the tool first, or rate its outputs in a study.
log-scores-not-numbers = its scores ({ $metrics }) are not one number for each case
    .hint = Use a scorer that gives each case a number.
log-no-samples = this log has no samples, so there are no scores for each case
    .hint = Run the evaluation again with its samples logged.
log-has-more = the log ends, and something else begins at line { $line }
    .hint = Give each log as a file of its own.
totals-only = this lm-evaluation-harness file has only totals, and none of its run's samples files was given
    .hint = Give the samples_….jsonl files that --log_samples writes beside it, under their own names.
sample-twice = document “{ $case }” has a score for “{ $metric }” at row { $first } already
    .hint = Give each task and run as a file of its own.
batch-requests-given = this is an OpenAI Batch request file, which has no replies
    .hint = Give the batch's output file. The request file serves as a study's cases.
annotations-on-images = this Label Studio export is an image task: it marks regions ({ $kinds }) and rates nothing
    .hint = Ratings are Choices, Rating, Number and Pairwise answers about a whole task.
annotations-not-ratings = this Label Studio export has no ratings, only { $kinds }
    .hint = Ratings are Choices, Rating, Number and Pairwise answers about a whole task.
annotations-absent = no task in this Label Studio export has been annotated
    .hint = Drafts, predictions and skipped tasks do not count. Submit the annotations, and export again.
cases-differ = case “{ $case }” is “{ $here }” here, but another case (“{ $there }”) at { $first }
    .hint = The files share ids and not cases, so they cannot be paired. If the cases are only worded differently, ignore the column “{ $column }”.
    .command = --ignore { $column }
case-not-the-runs = case “{ $case }” is “{ $here }” here, but “{ $there }” in the run
    .hint = Check that the file is of this run's cases. If they are only worded differently, ignore its column of inputs.
    .command = --ignore input
source-unknown = no file is, or holds, “{ $source }”; these were found: { $known }
source-unplanned = this is “{ $condition }”, and the plan's conditions are { $known }
    .hint = Say which of them it is.
    .command = { $flags }
all-left-out = every file has been left out
outside-ratings-unplanned = these ratings were not made from this run's packets, so they cannot count as its blind ratings
    .hint = Plan a metric with the scorer “imported”, named like the question, and add them as scores.
note-outside-ratings = These ratings were not made from this run's packets. They are recorded as scores made elsewhere, and are not known to be blind.
note-left-out = Left out “{ $source }”, as asked
note-suite = the files hold several tasks, which are pooled; these cases' ids begin with “{ $task }/”
note-scores-not-numbers = passed over scores that are not one number for each case: { $metrics }
note-log-unfinished = the evaluation did not finish (its status is “{ $status }”), so cases may be missing
note-log-failures = errors, refusals and cut-off replies count as protocol failures ({ $count }): { $cases }
note-other-mean = the tool reports { $theirs } for “{ $metric }”, but the mean of these cases is { $ours }. Rows were removed, or the tool did not take a plain mean
note-cached = rows from promptfoo's cache ({ $count }) have no latency
note-no-assertions = no test has an assertion, so the 1 that promptfoo gave every reply is not taken as a score
note-several-models = more than one model answered: { $models }
note-cancelled = passed over annotations that were skipped ({ $count })
note-unrated-tasks = passed over tasks that nobody has annotated ({ $count })
note-annotations-passed-over = passed over annotations that do not rate a whole task: { $kinds }
note-annotators-averaged = each task's score is the mean of its annotators

## The import screen

import-sheet = Sheet
import-sheet-any = Those that hold a table
import-source-is = Condition of “{ $source }”
import-choose = Choose…
import-leave-out = Leave it out
import-metric-from = Column of “{ $metric }”
table-export = Download CSV
