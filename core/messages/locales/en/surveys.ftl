### Ratings from questionnaires and crowd platforms, and tables with several questions.

survey-no-responses = every response is a preview, a test, spam or unfinished
    .hint = Export again once people have finished the survey. To count unfinished responses, remove the column “Finished”.
survey-note-trials = previews, tests and spam, left out: { $count }
survey-note-unfinished = unfinished responses, left out: { $count }
survey-note-unanswered = cells with -99, the code for a question that was seen and not answered, taken as missing: { $count }
