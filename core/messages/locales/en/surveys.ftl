### Ratings from questionnaires and crowd platforms, and tables with several questions.

survey-no-responses = every response is a preview, a test, spam or unfinished
    .hint = Export again once people have finished the survey. To count unfinished responses, remove the column “Finished”.
survey-note-trials = previews, tests and spam, left out: { $count }
survey-note-unfinished = unfinished responses, left out: { $count }
survey-note-unanswered = cells with -99, the code for a question that was seen and not answered, taken as missing: { $count }

## Mechanical Turk

batch-all-rejected = every assignment was rejected
    .hint = Give a batch with approved or submitted assignments.
batch-answers-unreadable = “Answer.taskAnswers” does not hold one form's answers as JSON
    .hint = Download the batch's results again. A spreadsheet may have cut a long cell short.
batch-answers-too-many = the answers in “Answer.taskAnswers” would make over { $limit } cells
    .hint = Save the ratings as a table with the columns item, rater and value.
batch-note-rejected = rejected assignments, left out: { $count }
batch-note-repeated-inputs = the { $hits } HITs have only { $tasks } different inputs; to count those that share one as one item, choose a column of inputs as the item

## Rows, columns and questions

ratings-orientation-unclear = “{ $column }” may name the raters, with a column for each item, or the items, with a column for each rater
    .hint = Say which it is. The two readings give different figures.
    .command =
        { $as_raters }
        { $as_items }
ratings-responded-twice = “{ $rater }” already rated item “{ $item }” in row { $first }
    .hint = Remove the response that should not count. If each row is a different person, ignore the column of names.
    .command = { $ignore }
ratings-summary-column = “{ $column }” looks like a summary of the other columns, not an item
    .hint = Ignore the column, or give the item another name.
    .command = { $ignore }
ratings-too-many-questions = there are more than { $limit } questions: { $questions }
    .hint = Choose those to measure.
    .command = { $first }
ratings-question-unknown = no question is called “{ $question }”{ $count ->
        [0] {""}
       *[other] ; the questions are { $questions }
    }
    .hint = Give a part of a question's name, or leave it out to measure them all.
ratings-note-rater-rows = Each row is taken as a rater's, and each column of ratings as an item. Raters: { $raters }. Items: { $items }. Ratings: { $ratings }.
ratings-note-usual-order = The answers are taken in their usual order, one step apart: { $scale }. If the scale has further levels, give all of it, since the weights and AC1 depend on it.
ratings-note-uneven-scale = The levels of a given scale count as one step apart, though { $scale } are not evenly spaced. Without a given scale, numbers keep their distances.
ratings-several-questions = The ratings answer several questions, and each is measured by itself.
ratings-all-items = All items together
ratings-column-question = Question
ratings-column-alpha = Krippendorff's alpha
ratings-alpha-of-kind = { $alpha }, { $kind ->
        [ordinal] ordinal
       *[nominal] nominal
    }
ratings-more-details = For one question's other coefficients, raters and disputed items, add { $flag }.
ratings-question-shown = Question to show in full
ratings-question-filter = Only the questions or columns whose title contains (optional)
ratings-question-apply = Keep only these
ratings-pairs-shown = These are the { $shown } of { $pairs } pairs of raters that share the most items.
ratings-pairs-elsewhere = --csv and --json give every pair.
