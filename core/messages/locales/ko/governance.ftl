## Refusals

governance-no-pi = 이 연구에는 연구 책임자가 없습니다
    .hint = 연구 책임자를 먼저 지정하세요.
    .command = sealbook govern pi DIR NAME --purpose TEXT
governance-not-pi = 연구 책임자({ $pi })만 할 수 있습니다
governance-pi-exists = 연구 책임자가 이미 지정되어 있습니다
    .hint = 연구 책임자가 예외 결정으로 바꿀 수 있습니다.
governance-needs-person = 결정과 예외 결정은 사람이 해야 합니다
governance-fields-blank = 다음 항목이 비어 있습니다: { $fields }
governance-lowering = 모드나 위험 등급을 낮추는 것은 정책 우회입니다(규칙: 사유를 밝힌 예외 결정)
    .hint = 연구 책임자가 예외 결정으로 낮출 수 있습니다.
    .command = sealbook govern override DIR --mode MODE --risk RISK --by NAME --why TEXT --policy-version N
policy-out-of-range = 정책의 하한은 0에서 1 사이, 심사 하한은 1에서 6 사이, 일수와 사용 횟수는 1 이상이어야 합니다
agreement-floor-out-of-range = 평가자 일치도의 하한은 0에서 1 사이여야 합니다
override-incomplete = 예외 결정에는 누가, 왜, 어느 정책 버전에서인지가 있어야 합니다(규칙: 사유를 밝힌 예외 결정). 빠진 항목: { $fields }
    .hint = 현재 버전은 { $version }입니다.
override-version = 예외 결정에 적힌 정책 버전은 { $named }인데 현재 버전은 { $version }입니다(규칙: 사유를 밝힌 예외 결정)
override-publish-risk = 출판 모드의 위험 등급은 L2(점검된 측정) 이상이어야 합니다
override-one-change = 예외 결정 하나로는 한 가지만 바꿉니다
    .hint = 게이트 상태, 모드와 위험 등급, 정책의 새 값, 연구 책임자 중 하나를 적으세요.
publish-mode = 연구가 출판 모드가 아닙니다(규칙: 출판 전 게이트)
    .hint = 출판 모드로 바꾸고 게이트를 기록하세요. 번들은 어느 모드에서나 내보낼 수 있습니다.
    .command = sealbook govern frame DIR --mode publish
publish-gate-due = 실행 { $run }번에는 지금의 연구 상태에 맞는 게이트 기록이 없습니다(규칙: 출판 전 게이트)
    .hint = 게이트를 기록하세요.
    .command = sealbook govern gate DIR --run { $run }
publish-gate = 실행 { $run }번의 게이트 상태는 “{ gate-status }”인데, 출판하려면 통과나 주의여야 합니다(규칙: 출판 전 게이트)
    .hint = 빠진 것을 보완하거나 연구 책임자가 예외 결정을 하세요.
adopt-gate = 실행 { $run }번의 게이트 상태가 “{ $status }”이므로, 이 실행이나 그 발견을 채택하려면 예외 결정이 필요합니다(규칙: 사유를 밝힌 예외 결정)
    .hint = 빠진 것을 보완하거나, 연구 책임자가 사유를 적어 예외 결정을 하세요.
    .command = sealbook govern override DIR --run { $run } --gate flag --by NAME --why TEXT --policy-version { $version }
adopt-gate-due = 실행 { $run }번에는 지금 유효한 게이트 기록이 없고, 마지막 게이트나 현재의 점검 결과로는 채택할 수 없습니다
    .hint = 게이트를 기록하세요.
    .command = sealbook govern gate DIR --run { $run }
gate-needs-owner = 게이트 상태가 보완이어서 담당자가 필요합니다
    .hint = 빠진 것을 보완할 사람을 적으세요.
    .command = --owner NAME
gate-none = 실행 { $run }번은 게이트를 거치지 않았습니다
    .hint = 게이트를 먼저 기록하세요.
    .command = sealbook govern gate DIR --run { $run }
gate-same = 실행 { $run }번의 게이트는 이미 그 상태입니다
gate-ledger-fails = 원장이 검증되지 않아 게이트를 기록할 수 없습니다: { $cause }
handoff-event = 이벤트 { $seq }번은 출력, 평가, 점수, 심사를 받은 이벤트가 아닙니다
handoff-incomplete = 다음 항목이 없으면 인계를 수락할 수 없습니다(규칙: 완전한 인계): { $fields }
    .hint = 채우거나 반려하세요. 미해결 사항 목록은 비어 있어도 되지만 빠져서는 안 됩니다.
memory-incomplete = 발견에는 내용, 정리한 사람, 근거 결과가 있어야 합니다(규칙: 근거 있는 발견). 빠진 항목: { $fields }
memory-undecided = 연구 책임자가 실행 { $run }번을 채택하거나 출판하지 않았습니다(규칙: 근거 있는 발견)
    .hint = 그 결정을 먼저 기록하세요.
    .command = sealbook govern decide DIR adopt --run { $run } --by NAME --why TEXT
memory-gate-lapsed = 실행 { $run }번의 게이트 기록이 지금의 연구 상태와 맞지 않습니다(규칙: 근거 있는 발견)
    .hint = 게이트를 다시 기록하세요.
    .command = sealbook govern gate DIR --run { $run }
memory-known = 이 연구에 이미 있는 발견입니다
memory-unknown = ID가 “{ $id }”인 발견이 없습니다
    .hint = 발견 목록을 확인하세요.
    .command = sealbook findings
replacement-unchecked = 코드 채점기 “{ $scorer }”: 평가 모델 “{ $judge }” 대신 쓰려면 그와 대조하는 점검을 통과해야 합니다
    .hint = 한 실행을 둘 다로 채점한 뒤 그 실행에서 대조하세요.
    .command = sealbook govern replace DIR --run N --judge { $judge } --scorer METRIC
replacement-metrics = 실행 { $run }번의 “{ $metric }” 지표는 그 자리에 쓸 수 없습니다
    .hint = 출력을 하나씩 채점하는 평가 모델과 출력 텍스트를 읽는 코드 채점기를 적으세요. 둘 다 범위가 정해져 있어야 합니다.
alert-unknown = 해결을 기다리는 “{ $alert }” 경고가 없습니다{ $count ->
    [0] { "" }
   *[other] . 대기 중인 경고: { $known }
}

## The frame and the policy

governance-mode = { $mode ->
    [explore] 탐색
    [produce] 산출
   *[publish] 출판
}
governance-risk = { $risk ->
    [L0] L0(온전한 기록)
    [L1] L1(정직한 증거)
    [L2] L2(점검된 측정)
   *[L3] L3(심사받은 보고서)
}
governance-duty = { $duty ->
    [author] 저자
    [operator] 운영자
    [rater] 평가자
    [adjudicator] 조정자
   *[reviewer] 심사자
}
governance-sentence = 모드: { $mode }. 위험 등급: { $risk }. { $has_pi ->
    [yes] 연구 책임자: { $pi }.
   *[no] 연구 책임자가 지정되지 않았습니다.
}
governance-purpose = 목적: { $text }
governance-conflict = { $name }: 충돌하는 역할을 맡고 있습니다
governance-escalation = 이벤트 { $seq }번에서 위험 등급이 한 단계 올랐습니다: { $cause ->
    [two_reworks] 두 번째 보완
    [handoff_sent_back] 인계 반려
   *[move_to_publish] 출판 모드로 전환
}.
governance-figure = { $figure ->
    [rejection] 인계 반려율
    [reworks] 보완 횟수
    [findings] 등록한 발견
    [reused] 재사용한 발견
    [past] 연구 책임자가 게이트보다 느슨하게 결정한 횟수
    [back] 연구 책임자가 게이트보다 엄격하게 결정한 횟수
   *[time] 상태별 시간: { $state }
}
governance-duration = { $hours }시간 { $minutes }분
policy-version = 정책 버전 { $version }.
policy-in-words = 평가자 일치도 하한은 { $agreement }, 심사 수락은 { $review }점부터, 코드 채점기의 대체 하한은 { $replacement }입니다. { $days }일 넘게 멈춘 실행과 { $uses }번 넘게 쓴 사례는 경고합니다.
policy-non-goals = 목표가 아닌 것: { $text }
procedure-agreement-floor = 일치도 하한 { $floor }

## Handoffs, the gate, overrides and decisions

handoff-verdict = { $accepted ->
    [yes] 수락
   *[no] 반려
}
handoff-of-event = 실행 { $run }번의 { $what ->
    [outputs] 출력
    [ratings] 평가
    [scores] 점수
   *[review] 심사
}(이벤트 { $seq }번)
gate-status = { $status ->
    [pass] 통과
    [flag] 주의
    [rework] 보완
   *[block] 차단
}
gate-sentence = { $status ->
    [pass] 실행 { $run }번은 { $risk }에 필요한 증거를 모두 갖추었습니다.
    [flag] 실행 { $run }번은 { $risk }에서 진행할 수 있지만, 주의 사항이 보고서에 실립니다.
    [rework] 실행 { $run }번에는 { $risk }에 필요한 것이 빠져 있으며, 아직 보완할 수 있습니다.
   *[block] 실행 { $run }번에는 { $risk }에 필요한 것이 빠져 있으며, 새 실행으로만 채울 수 있습니다.
}
gate-requirement = { $requirement ->
    [ledger] 원장
    [roles] 역할
    [handoffs] 인계
    [evidence] 증거 등급
    [measurement] 측정
    [review] 독립 심사
   *[report_checks] 보고서 점검
}
gate-found = { $found ->
    [verifies] 게이트를 기록할 때마다 전체를 재검증합니다
    [no_conflict] 충돌하는 역할을 맡은 사람이 없습니다
    [conflict] 충돌하는 역할을 맡은 사람이 있습니다
    [researcher_rated] 정답 키를 가진 연구자가 직접 평가했습니다
    [none_sent_back] 반려 중인 인계가 없습니다
    [sent_back] 반려한 작업이 있습니다. 고친 작업을 수락하세요
    [preregistered] 결과보다 계획을 먼저 동결했습니다
    [declared] 재연이나 탐색이며, 보고서 첫머리에 그렇게 밝힙니다
    [stated] 결과가 동결 후에 나왔다는 근거는 연구자의 진술뿐이며, 보고서 첫머리에 그렇게 밝힙니다
    [training_fit] 이 사례들의 정답이나 점수를 이미 보았습니다
    [not_evaluated] 아직 결과가 없습니다. 판정까지 진행하세요
    [abandoned] 중단한 실행입니다
    [raters_agree] 눈가림 평가자의 일치도 α = { $value }, 하한 { $floor } 초과
    [raters_disagree] 눈가림 평가자의 일치도 α = { $value }, 하한 { $floor } 이하
    [no_agreement] 평가자 일치도를 계산할 수 없습니다
    [judge_checked] 평가 모델이 측정 도구 점검을 통과했습니다
    [judge_unchecked] 평가 모델이 통과한 측정 도구 점검이 없습니다. 이 연구에서 점검하세요
    [code_scored] 코드로만 채점했고, 눈가림 평가나 점검한 평가 모델은 없습니다
    [imported] 점수를 가져왔고, 눈가림 평가나 점검한 평가 모델은 없습니다
    [accepted] 종합 { $value }점, 수락 기준 { $floor }점
    [not_accepted] 종합 { $value }점, 수락 기준 { $floor }점. 의견에 답하고 다시 심사받으세요
    [no_review] 심사가 없습니다. 심사를 요청하세요
    [checks_passed] 네 가지 모두 통과했습니다
    [checks_incomplete] 실패는 없지만 입력이 빠진 점검이 있습니다
    [checks_failed] 실패한 점검이 있습니다. 보고서를 고치고 다시 기록하세요
   *[no_checks] 기록이 없습니다. 점검하고 기록하세요
}
gate-said = 이벤트 { $seq }번에서 게이트 점검 결과는 “{ $status }”입니다. 모드: { $mode }. 위험 등급: { $risk }.
gate-overturned = 연구 책임자가 이를 “{ $status }” 상태로 바꾸었습니다.
gate-owner = 보완 담당자: { $owner }.
gate-checks-said = 예외 결정. 점검 결과는 “{ $status }”
gate-unrecorded = 현재의 점검 결과이며, 아직 기록하지 않았습니다.
gate-checks-recorded = 실행 { $run }번의 게이트용으로 점검 결과를 기록했습니다.
gate-explore = 탐색 모드에서는 빠진 것이 있어도 주의로만 표시합니다.
override-in-words = 예외 결정({ $by }, { $at }, 정책 버전 { $version }). { $change } 사유: { $why }
override-gate = 실행 { $run }번의 게이트를 “{ $status }” 상태로 바꾸었습니다.
override-frame = 모드를 “{ $mode }”, 위험 등급을 { $risk } 등급으로 바꾸었습니다.
override-policy = 이후 실행의 정책을 바꾸었습니다. { $policy }
override-pi = 연구 책임자를 바꾸었습니다: { $name }.
decision-name = { $decision ->
    [adopt] 채택
    [revise] 수정
    [publish] 출판
   *[stop] 중지
}
decision-in-words = 실행 { $run }번에 대한 연구 책임자의 결정은 “{ $decision }”입니다. 사유: { $why }
replacement-verdict = { $passed ->
    [yes] 대체 가능
   *[no] 대체 불가
}

## Findings

memory-provenance = 출처: “{ $study }” { $sources }. 게이트: { $gate }. 결정: { $decision }{ $made_up ->
    [yes] . 가상 데이터
   *[no] { "" }
}.
memory-empty = 아직 발견이 없습니다. 발견은 연구의 거버넌스 화면에서 채택합니다.
memory-none = 해당하는 발견이 없습니다.
memory-offered = 이 계획과 관련 있을 수 있는 발견: “{ $statement }” (sealbook govern reuse DIR { $id })

## The audit

audit-label = { $state ->
    [clean] 이상 없음
    [alerts] 경고
   *[failed] 실패
}
audit-sentence = { $state ->
    [clean] 체인과 네 가지 불변 조건이 유지되고, 열린 경고가 없습니다.
    [alerts] 체인과 네 가지 불변 조건은 유지됩니다. 열린 경고: { $count }개.
   *[failed] 원장이 검증되지 않으므로 실패 지점 이후는 믿을 수 없습니다.
}
audit-chain = 체인과 재검증
audit-chain-found = 이벤트 { $events }개, 다시 계산한 결과 { $results }개, 빠진 블롭 { $withheld }개
audit-partial = 비공개 텍스트가 빠져 있어 그에 기댄 부분은 확인하지 못했습니다.
audit-finding-past-gate = 이벤트 { $seq }번의 발견은 게이트 상태가 “{ $status }”인데도 추가되었습니다. 규칙 버전 1에서는 예외 결정 없이도 가능했습니다.
ruling-gate = 게이트: { $status }.
ruling-decision = 결정: { $decision }. 당시 게이트 상태: “{ $status }”.
ruling-decision-ungated = 결정: { $decision }. 기록된 게이트는 없었습니다.
ruling-override = 예외 결정. { $change }
ruling-whole-study = 연구 전체
ruling-by-checks = Sealbook의 자동 점검
ruling-grounds = { $mode } 모드, 위험 등급 { $risk }. { $found }
ruling-all-met = 모든 요건을 충족했습니다.
audit-invariant = { $invariant ->
    [I1] 완전한 인계
    [I2] 출판 전 게이트
    [I3] 근거 있는 발견
   *[I4] 사유를 밝힌 예외 결정
}
audit-invariant-found = { $holds ->
    [yes] 유지됨. 해당 이벤트 { $count }개
    [no] 재검증에 실패한 이벤트가 여기에 해당합니다
   *[unknown] 실패 지점 이후는 확인하지 못했습니다
}
alert-stale = 실행 { $run }번이 { $days }일 동안 한 상태에 머물렀습니다: { $state }
alert-overuse = 실행 { $run }번에 { $limit }번 넘게 쓴 사례가 { $count }개 있습니다
alert-drift-name = 평가 모델 “{ $model }”: 여러 이름으로 응답했습니다({ $names })
alert-drift-check = 평가 모델 “{ $model }”: 전에 통과한 측정 도구 점검을 실행 { $run }번에서 통과하지 못했습니다
alert-conflict = { $name }: 저자이면서 실행 { $run }번의 평가자입니다
alert-backup = { $ever ->
    [yes] 마지막 백업 뒤에 실행이 더 진행되었습니다
   *[no] 이 연구의 백업 기록이 없습니다
}
alert-proposal = { $kind ->
    [stale] 실행을 진행하거나 중단하세요.
    [overuse] 그 실행을 마치거나 중단하고, 앞으로는 새 사례를 쓰세요.
    [drift] 평가 모델의 측정 도구 점검을 다시 하세요.
    [conflict] 다른 사람이 평가하게 하거나, 실행을 마치고 보고서에 밝히세요.
   *[backup] 백업하세요.
}
alert-state = { $state ->
    [resolved] { $id }: 해결로 기록했지만 점검을 통과할 때까지 열려 있습니다. { $proposal }
    [passes] { $id }: 이제 점검은 통과하며, 사람이 해결로 기록할 때까지 열려 있습니다.
   *[open] { $proposal } 그런 다음 { $id } 경고를 해결로 기록하세요.
}
