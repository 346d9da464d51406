### 평가 꾸러미 배정, 평가자 교체, 조정. 평가자 화면에는 필요 없는 메시지입니다.

adjudicator-is-party = { $name } 평가자는 불일치한 항목을 직접 평가했으며, 자신의 불일치는 조정할 수 없습니다
    .hint = 그 항목을 평가하지 않은 사람을 지정하세요.
adjudicator-was-party = { $rater }에게 같은 항목이 평가용과 조정용으로 모두 배정되었습니다
packets-open = 아직 끝나지 않은 평가 꾸러미가 { $count }개 있습니다
    .hint = 응답 파일을 추가하거나, 남은 항목을 재배정하거나, 그 응답 없이 진행하는 사유를 적으세요.
    .command = sealbook study add ratings DIR RETURN 또는 --missing REASON
note-own-disputes = { $name } 평가자가 직접 평가해서 조정할 수 없는 불일치 항목: { $count }개.
note-nothing-to-take-over = 평가 꾸러미를 닫았습니다. 다른 평가자에게 넘길 항목이 없어 새 평가 꾸러미는 만들지 않았습니다.
unblinding-wording = 질문이나 지침처럼 평가자가 보는 글에 다음 조건이나 그 모델의 이름이 들어 있습니다: { $conditions }.
finding-identical = 두 출력이 똑같아 평가자에게 묻지 않고 무승부로 센 쌍: { $count }개.
agreement-favourite = 더 자주 선택된 시스템
agreement-other-system = 다른 시스템
raters-numbered = 평가자 { $number }
raters-read = 평가자 { $count }명:
raters-rule = 이름은 쉼표나 줄바꿈으로 구분합니다. 쉼표가 든 이름은 큰따옴표로 묶으세요: "Kim, Minji".
raters-no-overlap = 두 명이 평가하는 사례가 없어 평가자 간 일치도를 계산할 수 없게 됩니다.
adjudication-held = 모두 조정자의 평가 꾸러미에 들어 있습니다. 다른 사람에게 맡기려면 그 평가 꾸러미를 재배정하세요.
adjudication-issue-text = 불일치를 여기 적힌 사람에게 배정하되, 그 항목을 평가한 사람에게는 배정하지 않습니다. 나중에 재배정할 수 있습니다.
adjudication-own-text = 직접 평가한 항목을 뺀 불일치가 내 평가 꾸러미에 들어갑니다. 결과에는 금고에 접근할 수 있었다는 사실이 표시됩니다. 나중에 재배정할 수 있습니다.
rating-take-over = 항목 넘기기
