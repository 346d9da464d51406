# exports

tool = { $tool ->
    [inspect] Inspect AI
    [lm_eval] lm-evaluation-harness
    [promptfoo] promptfoo
    [batch] OpenAI Batch
   *[label_studio] Label Studio
}

note-log-errors = rows that ended in an error ({ $count }) { $tool ->
    [promptfoo] score 0, as promptfoo has it
   *[other] have only the scores that the tool gave them
}: { $cases }
import-tools = Results of Inspect AI, promptfoo, lm-evaluation-harness, OpenAI Batch and Label Studio are read as they are.
