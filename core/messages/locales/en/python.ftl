## The Python package

python-unknown-name = there is no “{ $name }” here
    .hint = Choose from: { $known }.
python-not-a-table = { $name } is a { $found }, which is no table or part of one
    .hint = Give a pandas, polars or Arrow table, a dict of lists, a list of dicts, a path, or a dict with one of these for each condition.
python-column-twice = { $name } has two columns called “{ $column }”
    .hint = Rename or drop one of them.
python-unequal-columns = the lists in { $name } differ in length ({ $lengths }), so they cannot be paired
    .hint = Give each list one value for each case, and None for a missing one.
python-unusable-cell = { $name }, row { $row }: the value in column “{ $column }” cannot be recorded ({ $found })
    .hint = Use texts, numbers, lists and dicts, and bytes or a Path for an image or a clip; or drop the column.
python-not-a-dict = { $name } is a { $found }, and must be a dict
    .hint = Give each one under its name.
python-not-plannable = “{ $name }” is a { $found }, which is no condition or metric
    .hint = Give the function itself without calling it, a text, a command as a list of words, or a dict of the plan’s keys.
python-not-a-setting = “{ $name }” cannot be { $found }
python-not-an-executor = the executor is a { $found }, which has no submit method
    .hint = Give a concurrent.futures.Executor, or a Dask client.
python-unknown-parameter = the function of “{ $name }” has a parameter “{ $parameter }”, and it is not known what to pass for it
    .hint = Give it a default, or one of these names: { $known }.
python-system-wants-label = the function of “{ $name }” asks for “{ $parameter }”, but a system never gets a label
    .hint = Remove the parameter. If that column is no right answer, rename it, or name the real one with label=.
python-no-labels = the function of “{ $name }” asks for “{ $parameter }”, but no column of the cases holds labels
    .hint = Name the column of right answers with label=.
python-column-withheld = the function of “{ $name }” asks for the column “{ $column }”, which it is not given
    .hint = A column that may give the label away is withheld. If it does not, list it under the condition’s “columns”.
python-worker-has-other-code = a worker has another version of { $name }
    .hint = Give every worker the same code, restart them, and run again.
python-script-unguarded = a worker process is importing the script that starts the study
    .hint = Put that part of the script under: if __name__ == "__main__":
python-values-count = A function also changes with the values that it refers to. To leave one out of a new run, such as a cache, list its name under “ignore” beside “function”.
python-option-unusable = an option cannot be used: { $cause }
