## Trying a model

try-failed = { $model } 시험 호출에 실패했습니다: { $cause }
    .hint = 이름, 주소 또는 설정을 고치세요. 주소는 /chat/completions 앞부분이며 보통 /v1로 끝납니다. Batch 파일을 쓸 때처럼 시험 없이 진행하려면 그렇게 지정하세요.
    .command = --untried 추가
try-unknown = { $model } 시험 호출을 할 수 없었습니다: { $cause }
try-outcome = { $outcome ->
    [wrong] 작동하지 않음
   *[unknown] 시험하지 못함
}
try-anyway = 그대로 진행
try-anyway-text = 짧은 시험 호출에 답하지 않은 모델이 있습니다. 고치거나 키를 입력하려면 취소하세요. Batch 파일을 쓰거나 서버가 아직 켜지지 않았다면 진행하세요. 이름과 주소는 나중에도 정정할 수 있으며, 계획 이탈로 기록됩니다.
try-keys = 모델 시험에 쓸 키
try-keys-help = 동결 전에 각 모델에 짧은 시험 호출을 한 번 보냅니다. 연구 내용은 담기지 않습니다.
try-key = { $endpoint }의 키

## Correcting one

correction-heading = 잘못 입력한 모델 정정
correction-help = 아직 쓸 수 있는 응답을 준 적이 없는 모델입니다. 정정은 이후의 모든 호출에 적용되고 결과에 표시됩니다.
correction-endpoint = 올바른 주소
correction-model = 올바른 이름
correction-key = 시험에 쓸 키
correction-send = 정정 기록
correction-same = 이름도 주소도 바뀌지 않았습니다
correction-refused = { $model } 모델은 정정할 수 없습니다. 쓸 수 있는 응답을 이미 주었거나, 남은 호출이 없거나, 버전 1로 동결되었습니다
    .hint = 다른 모델을 쓰려면 실행을 복제하거나 랩의 설정을 바꾸세요. 서버가 옮겨졌다면 호출할 때 새 주소를 지정하세요.
correction-none = 정정할 수 있는 해당 모델이 없습니다. 모두 쓸 수 있는 응답을 이미 주었거나, 남은 호출이 없거나, 버전 1로 동결되었습니다
    .hint = 다른 모델을 쓰려면 실행을 복제하거나 랩의 설정을 바꾸세요. 서버가 옮겨졌다면 호출할 때 새 주소를 지정하세요.
correction-ambiguous = 해당할 수 있는 모델이 여럿입니다: { $known }
    .hint = 잘못 입력한 모델을 지정하세요.
    .command = --from-model NAME 또는 --from-endpoint URL 추가
deviation-model-corrected = 쓸 수 있는 응답을 받기 전에 모델을 정정했습니다: { $from } → { $to }.

## Asking again

unusable-replies = { $work ->
        [judge] 모델의 평가
       *[generate] 응답
    } { $total }개 중 { $count }개를 쓸 수 없습니다: { $flaws }.
ask-again = 다시 요청하기
ask-again-text = 쓸 수 없는 응답을 모두 제쳐 두고 해당 호출을 다시 엽니다. 응답은 원장에 남고, 그 수가 결과에 표시됩니다. 요청은 그대로이므로 서버부터 고치세요.
ask-again-nothing = 실행 { $run }에는 다시 요청할 수 있는 응답이 없습니다
    .hint = 출력은 봉인 전까지, 모델의 평가는 결과 계산 전까지 다시 요청할 수 있습니다. 이미 읽은 파일럿의 응답은 그대로 유지됩니다.
ask-again-late = 실행 { $run }은(는) 이미 채점되어 실패가 그대로 유지됩니다
ask-again-version = 실행 { $run }은(는) 버전 1로 동결되어 호출의 첫 응답이 그대로 유지됩니다
    .hint = 실행을 복제하세요. 랩에서는 실행을 중단하고 다시 시작하세요.
deviation-asked-again = 점수를 계산하기 전에 다시 요청하려고 제쳐 둔 { $work ->
        [judge] 모델의 평가
       *[generate] 응답
    }: { $flaws }.
deviation-asked-again-conditions = 제쳐 둔 응답의 조건별 수: { $counts }.
loop-run-broken = 실행 { $run }을(를) 채점하지 않았습니다. { $cause } 서버를 고친 뒤 실행 화면이나 `sealbook study retry`로 다시 요청하거나, 그 실행을 직접 진행하세요. 그런 다음 루프를 다시 시작하세요.
calls-under-way = 이 탭이나 다른 탭에서 이 연구의 모델 호출이 진행 중입니다
    .hint = 끝날 때까지 기다리거나, 호출을 시작한 탭에서 중지하세요.
calls-under-way-mark = 모델 호출 중
calls-of-run = 이 실행의 응답

## In a lab

final-predictions-unusable = 최종 테스트를 열지 않았습니다. “{ $condition }”의 예측 { $total }개 중 { $count }개를 쓸 수 없습니다.
    .hint = 서버를 고친 뒤 다시 요청하세요. 또는 이 실행을 중단하고 설정을 바꾸세요. 중단해도 테스트는 소진되지 않습니다.
    .command = sealbook persona retry DIR
final-labels-unusable = 최종 테스트를 아직 채점하지 않았습니다. 라벨러의 응답 { $count }개를 읽을 수 없습니다.
    .hint = 서버를 고친 뒤 다시 요청하세요. 이대로 채점하려면 사유를 적고 결과를 계산하세요.
    .command = sealbook persona retry DIR
final-abandon-warning = 최종 테스트는 이미 공개되었고 한 번만 열 수 있습니다. 중단하면 이 랩은 최종 결과를 영영 얻지 못합니다.
    .hint = 라벨이 문제라면 중단하지 말고 다시 요청하세요.
    .command = 그래도 중단하려면 --spend-final-test 추가
final-abandoned = 최종 테스트가 공개된 뒤 중단되었습니다. 결과가 없으며 다시 실행할 수 없습니다.
repanel-short = 보류된 사례를 대신할 채점된 사례가 부족합니다. 패널이 { $size }개 중 { $count }개만 채워져, 이번 반복은 선택 없이 끝납니다. 그 뒤에 개발 사례를 더 채점하고 후보를 다시 시험할 수 있습니다.
rerate-nothing = 사람이 평가할 것이 없습니다. 보류된 셀은 실패한 예측입니다.
    .hint = 보류된 사례를 교체하세요.
    .command = sealbook persona repanel DIR
lab-not-paused = 쓸 수 없는 응답 때문에 멈춘 실행이 없습니다.
lab-candidates-ready = 후보
diagnosis-of-loop = 루프가 목표 “{ $outcome }”을(를) 위해 모든 실패를 대상으로 이 패널을 스스로 동결했습니다.
diagnosis-reviews = 직전 리뷰의 의견: { $comments }
diagnosis-findings = 지금까지의 발견: { $findings }
