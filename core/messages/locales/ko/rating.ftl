### 연구자가 보는 평가.

## 평가 기준표의 문제

question-free-text = 자유 서술에는 점수가 없어 지표의 질문으로 쓸 수 없습니다
    .hint = 점수가 있는 질문에 이어지는 자유 서술로 넣으세요.
question-preference = 선호 질문의 선택지는 첫 번째 출력, 두 번째 출력, 무승부 순서로 세 개여야 합니다
question-weights-unused = 카파 가중치를 쓰려면 순서가 있는 척도여야 합니다
preference-direction = 선호 질문에서는 항상 높을수록 좋습니다
    .hint = 더 나은 출력을 고르도록 질문을 고치세요.
too-many-pairs = 사례 × 조건 쌍 × 반복 수가 한도({ $limit })를 넘습니다
procedure-unused = 계획에 평가자 설정은 있는데 평가로 채점하는 지표가 없습니다
overlap-out-of-range = 중복 평가 비율(overlap)은 0 이상 1 이하여야 합니다
adjudication-needs-two = 조정을 하려면 출력당 평가자가 둘 이상이어야 합니다
neutral-name = 조건마다 실제 이름이 드러나지 않는 고유한 중립 이름이 필요합니다. 쓸 수 없는 이름: “{ $name }”
known-item = { $kind ->
    [practice] 연습 항목
   *[check] 주의력 점검
} { $number }
known-item-metric = “{ $metric }” 지표는 평가로 채점하지 않습니다. 평가로 채점하는 지표: { $known }
known-item-shown = 실제 항목처럼 “{ $name }” 텍스트가 필요합니다
known-item-outputs = 출력이 { $count }개 필요합니다
known-item-answer = 올바른 응답은 다음 중 하나여야 합니다: { $options }

## 평가 꾸러미와 응답 파일의 문제

nothing-to-rate = 계획에 평가로 채점하는 지표가 없습니다
nothing-to-adjudicate = 남은 불일치가 적어 이 평가자들에게 하나씩 배정할 수 없습니다
    .hint = 대기열은 조정을 쓰는 계획에만 있으며, 응답 파일이 들어오면서 채워집니다.
rater-names = 평가자를 서로 다른 이름으로 1~{ $limit }명 지정해야 합니다
rater-two-spellings = “{ $name }”에게 이미 평가 꾸러미가 있는데, 이 이름은 대소문자만 다릅니다
    .hint = 이전과 똑같이 적거나, 다른 사람이라면 다른 이름을 쓰세요.
rater-is-person = “{ $name }” 평가자는 이미 사람으로 꾸러미를 받았습니다
    .hint = 모델에는 다른 이름을 붙이세요.
replacing-themselves = 평가자가 자기 항목을 넘겨받을 수는 없습니다
too-many-raters = 평가자 { $raters }명에게 배정할 만큼 항목이 남아 있지 않습니다
    .hint = 응답이 있거나 평가 꾸러미에 든 항목은 다시 배정하지 않으며, 한 사람이 같은 항목을 두 번 평가하지 않습니다. 그만둔 평가자가 있다면 그 항목을 재배정하세요.
    .command = --replacing NAME
ratings-missing = { $metric }: 항목 { $total }개 중 { $count }개에 아직 유효한 평가가 없습니다
    .hint = 평가 꾸러미를 발급하고 응답 파일을 추가하거나, 평가 없이 판정하는 사유를 적으세요.
    .command = sealbook study add ratings DIR RETURN 또는 --missing REASON
disputes-open = { $metric }: 불일치 { $count }건이 아직 조정을 기다리고 있습니다
    .hint = 조정자에게 맡기거나, 조정 없이 판정하는 사유를 적으세요.
    .command = sealbook study packets DIR --adjudicate --rater NAME --out FOLDER
unknown-packet = { $run }번 실행에서 발급하지 않은 평가 꾸러미입니다: { $packet }
not-the-rater-page = 빌드된 평가자 페이지가 아닙니다
    .hint = 앱을 빌드한 뒤 생성된 rater.html을 쓰세요.
    .command = --page dist/rater.html
return-other-packet = 이 응답 파일은 { $run }번 실행에서 발급하지 않은 평가 꾸러미({ $packet })의 것입니다
    .hint = 이 연구, 이 실행의 응답 파일이 맞는지 확인하세요.
return-no-consent = 이 응답 파일에는 응답은 있지만 계획에서 요구하는 동의가 없습니다
return-after-reference = 그사이 { $rater }에게 참조 답안이 제공되어, 이전 평가 꾸러미의 새 응답은 받지 않습니다

## 평가 결과 표의 문제

several-rating-columns = 평가 값으로 지정된 열이 둘 이상입니다
    .hint = 하나만 남기고 나머지는 무시로 지정하세요.
rater-count = 일치도를 구하려면 평가자가 2~{ $limit }명이어야 하는데, 이 표에는 { $count }명입니다: { $raters }
    .hint = 평가자 열이 맞게 지정되었는지 확인하세요.
    .command = --rater COLUMN
rater-respelled = “{ $name }” 평가자의 이름이 대소문자나 유니코드 형식만 다르게도 적혀 있습니다
    .hint = 각 평가자의 표기를 하나로 통일하세요.
rating-twice = 중복된 행: “{ $rater }” 평가자가 “{ $item }” 항목을 { $first }행에서 이미 평가했습니다
    .hint = 서로 다른 출력에 대한 평가라면 그 출력을 구분하는 열의 이름을 “condition”으로 바꾸세요. 평가자마다 행이 있는 표라면 평가자 열을 지정하세요. 정말 중복된 행일 때만 지우세요.
scale-repeats = 척도에 비어 있거나 중복된 수준이 있습니다
value-off-scale = “{ $value }” 값은 척도({ $scale })에 없습니다
too-many-levels = 서로 다른 값이 { $limit }개를 넘어 평가 척도로 보기에는 너무 많습니다
    .hint = 평가 값이 아닌 열이 평가 값으로 지정되지 않았는지 확인하세요.
note-blank-ratings = 빈 평가 값 { $count }개는 누락으로 처리합니다.
note-sparse-raters = 가장 많이 평가한 사람({ $most }개)의 절반에 못 미치는 평가자: { $raters }. 이름에 오타가 없는지 확인하세요.
note-scale-assumed = { $kind ->
    [numbers] 표에 나온 값을 등간격 척도로 간주합니다: { $scale }. 가중치와 AC1은 척도에 따라 달라지므로, 다른 수준이 더 있다면 전체 척도를 입력하세요.
   *[words] 값을 대소문자 구분 없이 순서 없는 범주로 간주합니다: { $scale }. 순서가 있다면 척도를 입력하세요.
}

## 계획

fact-procedure = 평가 절차
procedure-overlap = 사례의 { $share }에 평가자 둘 이상 배정
procedure-adjudicate = 불일치는 블라인드 조정
procedure-consent = 평가 전 동의 받음
procedure-practice = 연습 항목 { $count }개
procedure-checks = 주의력 점검 { $count }개({ $allowed }개까지 실패 허용)
procedure-guess = 마지막에 평가자가 조건 추측
metric-free-text = 이어서 자유 서술: “{ $text }”
weights = { $weights ->
    [linear] 선형 카파 가중치
    [quadratic] 이차 카파 가중치
   *[none] 카파 가중치 없음
}
procedure-overlap-share = 그 인원이 평가할 사례의 비율
procedure-overlap-help = 나머지 사례는 한 명이 평가합니다. 일치도를 구하려면 여러 명이 평가한 항목이 필요합니다.
procedure-adjudicate-add = 불일치를 블라인드 조정자에게 전달
procedure-consent-add = 평가 전 동의 받기
procedure-consent-text = 동의 문구
procedure-guess-add = 마지막에 평가자에게 조건 추측 요청
procedure-guess-text = 질문
procedure-neutral-name = 평가자에게 보일 “{ $name }”의 중립 이름(선택)
procedure-allowed = 실패해도 되는 점검 수
procedure-allowed-help = 이보다 많이 실패한 평가자는 제외되고, 그 항목은 다시 배정됩니다.
known-add = { $kind ->
    [practice] 연습 항목 추가
   *[check] 주의력 점검 추가
}
known-output = 출력 { $number }
known-answer = 올바른 응답
known-feedback = 피드백

## 평가 화면

raters-title = 평가자
raters-names = 평가자 이름
raters-help = 계획한 평가자는 출력당 { $planned }명입니다. 이름은 비공개이며 원장에는 가명을 씁니다.
raters-models = 이 평가자들은 사람이 아닌 모델임
rating-open = 평가 열기
rating-unplanned = 이 실행에는 평가할 지표 없음
rating-unplanned-text = 사람이 블라인드로 평가하는 지표가 있으면 여기에서 평가 꾸러미를 보내고 응답 파일을 받습니다.
rating-early = 평가 시작 전
rating-early-text = 출력을 봉인하고 정답이 있다면 공개까지 마친 뒤에 평가 꾸러미를 만들 수 있습니다.
rating-packets = 평가 꾸러미
rating-rated = 평가가 끝난 항목
rating-finished = 평가 완료: 판정으로 이동
rating-unassigned = 계획한 평가 중 { $count }건이 어느 평가 꾸러미에도 배정되지 않았습니다.
rating-ready = 참조 답안이 나오는 질문을 받을 수 있는 평가자: { $names }.
rating-download = 평가 꾸러미 내려받기
rating-download-json = JSON으로 받기
rating-send = 각 평가자에게 본인의 평가 꾸러미만 보내고, 연구의 다른 자료는 보내지 마세요. 평가 꾸러미는 네트워크 없이 단독으로 열립니다. 휴대전화로 평가한다면 정적 호스팅에 올리고 그 주소를 보내세요. JSON 평가 꾸러미를 여는 주소:
rating-drop = 평가자가 보낸 응답 파일
rating-others = 평가자에게 평가 꾸러미 보내기
rating-issue = 평가 꾸러미 만들기
rating-issue-text = 항목을 다음 평가자에게 나누어 배정합니다. 평가 꾸러미에는 출력이 어느 조건의 것인지 들어 있지 않습니다.
rating-reassign = 재배정
rating-reassign-text = { $name } 평가자가 응답하지 않은 항목을 다른 평가자에게 넘깁니다. 이미 받은 응답과 앞으로 오는 응답은 모두 반영됩니다.
rating-reassign-names = 넘겨받을 평가자 이름
rating-own = 직접 평가
rating-own-text = 다른 평가자와 같은 블라인드 양식으로 평가합니다. 결과에는 금고에 접근할 수 있었다는 사실이 표시됩니다.
rating-own-start = 평가 시작
rating-researcher = 연구자
packet-mark = { $mark ->
    [model] 모델
    [researcher] 금고 접근 가능
    [references] 참조 답안 포함
    [adjudication] 조정
    [released] 재배정됨
   *[excluded] 제외됨: 주의력 점검 실패
}
adjudication-title = 조정
adjudication-queue = 대기 중인 불일치가 { $count }건입니다. 조정자는 앞선 응답을 보지 않고 각 항목을 블라인드로 평가합니다.
adjudication-name = 조정자 이름
adjudication-issue = 조정자의 평가 꾸러미 만들기
adjudication-own = 직접 조정
unblinding-title = 블라인드를 깨뜨릴 수 있는 요소
unblinding-name = 자신의 조건이나 모델 이름을 드러내는 출력이 { $count }개 있습니다. 해당 사례: { $cases }.
unblinding-pair = { $a } 대 { $b }(사례의 { $share })

## 일치도

agree-title = 일치도
agree-lead = 평가자들의 응답이 우연 수준을 넘어 얼마나 일치하는지 보여 줍니다.
agree-scale = 전체 척도(낮은 값부터 쉼표로 구분, 선택)
agree-scale-apply = 이 척도 사용
agreement-open = 일치도 보기
agreement-title = { $metric }: { $text }{ $by ->
    [models] {" "}(모델 평가자, 사람과 별도 집계)
   *[people] {""}
}
agreement-sentence = 두 번 이상 평가된 항목 { $n }개에서 평가자 간 일치율은 { $raw }입니다. { $name } 값은 { $alpha }입니다.
agreement-none = 평가자 둘이 평가한 항목이 없어 일치도를 계산할 수 없습니다.
agreement-help = 단순 일치율 외의 계수는 1이 완전한 일치, 0이 우연 수준입니다. 구간은 항목을 재표집해 구합니다.
agreement-pairs = 평가자 쌍별 일치도
agreement-confusion = 혼동 행렬
agreement-disputes = 불일치가 가장 큰 항목
agreement-remarks = 의견과 깃발 표시
agreement-pace = 평가자별 속도
confusion-corner = { $a } ↓  { $b } →
resolved-by = 조정자: { $rater }
coefficient = { $coefficient ->
    [raw_agreement] 단순 일치율
    [kappa] Cohen 카파
    [kappa_linear] 선형 가중 카파
    [kappa_quadratic] 이차 가중 카파
    [fleiss_kappa] Fleiss 카파
    [gwet_ac1] Gwet AC1
    [alpha_nominal] Krippendorff 알파(명목)
    [alpha_ordinal] Krippendorff 알파(서열)
   *[alpha_interval] Krippendorff 알파(등간)
}
coefficient-meaning = { $coefficient ->
    [raw_agreement] 두 평가자의 응답이 같은 비율
    [fleiss_kappa] 우연 보정, 한 응답이 매우 흔하면 낮아짐
    [gwet_ac1] 우연 보정, 한 응답이 매우 흔해도 안정적
    [alpha_nominal] 우연 보정, 누락된 평가 허용
    [alpha_ordinal] 순위가 가까운 불일치는 작게 반영
   *[alpha_interval] 척도상 거리가 가까운 불일치는 작게 반영
}
undefined = { $why ->
    [no_shared_item] 공통 항목 없음
    [one_value] 응답 값이 한 가지뿐임
    [unequal_counts] 항목마다 평가 수가 다름
   *[unordered] 값에 순서가 없음
}
column-coefficient = 계수
column-value = 값
column-items = 항목 수
column-rater = 평가자
column-raters = 평가자
column-pace = 응답 시간 중앙값(초)
column-checks = 점검 실패
column-remark = 구분
column-text = 내용
column-without = 제외한 평가자
column-verdict = 결론

## 결과 옆에 표시되는 내용

win-rate = 승률 { $rate }
win-rate-axis = { $metric }(승률, %)
win-rate-against = { $baseline } 상대 승률
finding-preference = { $metric }에서 { $candidate } 조건의 승률은 { $baseline } 상대로 { $rate }입니다
share-of = { $share }({ $total }건 중 { $count }건, 구간 { $lo } ~ { $hi })
finding-position = { $metric }에서 한쪽을 고른 응답 중 첫 번째를 고른 비율은 { $share }{ $beyond ->
    [yes] 이며, 위치 편향이 있습니다. 위치를 균형 있게 배치했으므로 특정 조건에 유리하지는 않습니다.
   *[no] 입니다.
}
finding-guesses = 평가자가 조건을 맞힌 비율은 { $share }이며, 우연 수준은 { $chance }입니다. { $beyond ->
    [yes] 맞혔든 거꾸로 짚었든 평가자가 조건을 구별할 수 있었으므로 완전한 블라인드 평가는 아니었습니다.
   *[no] 평가자가 조건을 구별할 수 있었다는 근거는 되지 않습니다.
}
leave-out = { $count ->
    [0] 어느 평가자 한 명을 제외해도 결론은 같습니다.
   *[other] 다음 평가자 중 한 명을 제외하면 결론이 달라집니다: { $raters }.
}
deviation-under-rated = 평가 수가 계획보다 적은 항목: { $count }개.
deviation-had-vault = 금고에 접근할 수 있는 연구자가 평가했습니다: { $raters }.
deviation-models = 사람이 아닌 모델 평가자: { $raters }.
deviation-released = 도중에 그만두어 남은 항목이 재배정된 평가자: { $raters }.
deviation-excluded = 주의력 점검에 실패해 계획의 규칙에 따라 제외된 평가자: { $raters }.
deviation-adjudicated = 블라인드 조정으로 해결한 불일치: { $count }건(조정자: { $raters }).
