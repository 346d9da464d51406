# exports

tool = { $tool ->
    [inspect] Inspect AI
    [lm_eval] lm-evaluation-harness
    [promptfoo] promptfoo
    [batch] OpenAI Batch
   *[label_studio] Label Studio
}

note-log-errors = 오류로 끝난 행({ $count }개)은 { $tool ->
    [promptfoo] promptfoo와 같이 0점입니다
   *[other] 도구가 준 점수만 있습니다
}: { $cases }
import-tools = Inspect AI, promptfoo, lm-evaluation-harness, OpenAI Batch, Label Studio의 결과는 그대로 읽습니다.
