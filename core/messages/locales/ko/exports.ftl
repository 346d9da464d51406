### Other tools' exports.

tool = { $tool ->
    [inspect] Inspect AI
    [lm_eval] lm-evaluation-harness
    [promptfoo] promptfoo
    [batch] OpenAI Batch
    [deepeval] DeepEval
    [swe_bench] SWE-bench
    [helm] HELM
    [lighteval] lighteval
    [alpaca_eval] AlpacaEval
    [braintrust] Braintrust
    [langfuse] Langfuse
   *[label_studio] Label Studio
}
import-tools = Inspect AI, promptfoo, lm-evaluation-harness, DeepEval, Ragas, HELM, Braintrust, Langfuse, Label Studio 등의 결과는 그대로 읽습니다.

## 거부

export-has-only-totals = 이 { $name } 파일에는 합계만 있고 사례별 점수가 없습니다
    .hint = 대신 각 실행의 { $wanted } 파일을 지정하세요.
row-without-input = { $row }행에 ID도 입력도 없어 짝지을 수 없습니다
    .hint = 입력을 포함해 다시 내보내거나 그 행을 지우세요.
scores-unreadable = { $row }행의 점수가 이름과 값의 목록이 아닙니다
    .hint = 스프레드시트에서 셀이 잘렸을 수 있습니다. 도구가 쓴 파일을 그대로 지정하세요.
status-unreadable = “{ $column }” 열의 “{ $text }”에 PASS, FAIL, ERROR 표시가 없습니다
    .hint = promptfoo가 쓴 파일을 그대로 지정하거나 JSON 결과를 지정하세요.
log-too-many-metrics = 점수 이름이 { $limit }개를 넘습니다
    .hint = 비교할 점수만 내보내세요.
samples-all-invalidated = 이 로그의 모든 샘플이 무효로 표시되어 있습니다
    .hint = 평가를 다시 실행하세요.
scales-opposite = “{ $metric }” 지표가 기준값의 어느 쪽에서 통과하는지가 이 파일과 { $first }에서 서로 달라, 척도가 반대입니다
    .hint = DeepEval은 버전에 따라 일부 지표의 방향이 반대입니다. 두 실행을 같은 버전으로 채점하세요.
report-lists-no-failures = 이 SWE-bench 보고서에는 해결한 인스턴스와 해결하지 못한 인스턴스의 목록 가운데 하나가 없습니다
    .hint = resolved_ids와 unresolved_ids가 있는 하네스의 보고서나 리더보드의 per_instance_details.json을 지정하세요.
report-contradicts-itself = “{ $case }” 인스턴스가 해결과 미해결 목록에 모두 있습니다
    .hint = 하네스가 쓴 한 실행의 보고서를 그대로 지정하세요.
instances-all-perturbed = 이 HELM 파일의 인스턴스는 모두 변형된 것입니다
    .hint = 원래 인스턴스도 포함해 시나리오를 실행하세요.
references-differ = 이 파일은 “{ $here }”의 출력과, { $first } 파일은 다른 출력(“{ $there }”)과 견주어 판정했으므로 승률을 비교할 수 없습니다
    .hint = 두 모델을 같은 기준 출력과 견주어 판정하세요. 파일을 하나만 지정하면 모델을 그 기준과 비교합니다.
spans-without-roots = 이 Braintrust 내보내기에는 입력을 담은 루트 스팬이 없습니다
    .hint = 스팬을 거르지 말고 span_parents를 포함해 실험 전체를 내보내세요.
scores-without-cases = 이 Langfuse 점수에는 트레이스만 적혀 있어, 어느 사례와 실행의 것인지 알 수 없습니다
    .hint = 각 실행의 트레이스를 내보낸 파일이나 /api/public/datasets/NAME/runs/RUN의 응답을 함께 지정하세요.
run-without-scores = 이 Langfuse 실행에는 점수가 있는 트레이스가 없습니다
    .hint = 실행한 기간의 점수 표를 내보내 함께 지정하세요.
runs-not-told-apart = { $row }행이 앞의 사례와 같은데, 이 Langfuse 내보내기에는 어느 실행의 것인지 적혀 있지 않습니다
    .hint = 표를 실행 하나씩 걸러 내보내고, 실행마다 파일을 지정하세요.

## 참고

note-log-errors = 오류로 끝난 행({ $count }개)은 { $tool ->
    [promptfoo] promptfoo와 같이 0점입니다
    [swe_bench] 빈 패치를 포함하며, SWE-bench와 같이 0점입니다
   *[other] 도구가 준 점수만 있습니다
}: { $cases }
note-invalidated = 무효로 표시된 샘플({ $count }개)을 제외했습니다: { $cases }
note-metric-errors = 오류로 끝난 점수({ $count }개)는 결측이며, DeepEval은 그 사례를 “success”에서 실패로 셉니다: { $metrics }
note-other-judges = 채점 모델이 이 파일은 { $here }, { $first } 파일은 { $there }입니다. 차이가 채점 모델 때문일 수 있습니다
note-unattempted = 실행하지 않은 인스턴스({ $count }개)를 제외했습니다. 데이터셋 전체로는 { $total }개 중 { $resolved }개를 해결했습니다
note-machine-faults = SWE-bench가 실행 환경 탓으로 의심하는 실패({ $count }개)도 미해결로 셉니다: { $cases }
note-perturbed = HELM의 주요 수치와 같이, 변형된 인스턴스의 행({ $count }개)을 제외했습니다
note-other-splits = HELM은 분할마다 따로 보고하므로, test 분할이 아닌 행({ $count }개)을 제외했습니다
note-win-rate = win_rate는 “{ $reference }” 상대의 승률이며, 길이를 보정하지 않았습니다
note-no-preference = 1에서 2 사이의 선호도가 없는 행({ $count }개)은 AlpacaEval과 같이 점수가 없습니다
note-rootless-traces = 루트 스팬이 파일에 없는 트레이스({ $count }개)를 제외했습니다
note-lost-zeros = 점수가 없는 트레이스는 있는데 0점은 하나도 없습니다: { $metrics }. 일부 Langfuse 버전은 트레이스를 내보낼 때 0점을 빼므로, 점수 내보내기도 함께 지정하세요
note-traces-without-input = 입력이 없는 트레이스({ $count }개)를 제외했습니다
