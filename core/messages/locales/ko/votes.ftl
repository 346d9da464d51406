## Reading files of pairwise votes

votes-not-scores = 이 표에는 점수가 아니라 쌍대 투표가 들어 있습니다
    .hint = 이 파일만 따로 “sealbook compare”나 앱의 결과 비교에 넣으세요.
votes-beside-scores = 이 표에는 투표가 없고 { $other }에는 있습니다
    .hint = 투표와 점수는 따로 비교하세요.
votes-columns-missing = 두 시스템과 승자가 어느 열에 있는지 알 수 없습니다. 있는 열: { $columns }
    .hint = --sides FIRST,SECOND --winner COLUMN처럼 세 열을 모두 지정하세요.
votes-winner-unknown = 어느 열이 승자를 나타내는지 알 수 없습니다: { $known }
    .hint = 하나를 고르세요.
votes-coding-unknown = “{ $column }” 열의 값({ $values })이 누구의 승리인지 알 수 없습니다
    .hint = 각 값의 뜻을 지정하세요. “first”는 “{ $first }” 열의 시스템, “second”는 “{ $second }” 열의 시스템, “name”은 그 이름의 시스템입니다.
votes-value-unknown = “{ $column }” 열의 “{ $text }” 값은 어느 쪽도, 무승부도, 시스템 이름도 아닙니다
    .hint = 값을 고치거나 뜻을 지정하세요. “first”는 “{ $first }” 열의 시스템, “second”는 “{ $second }” 열의 시스템이며, “skip”은 그 투표를 제외합니다.
votes-not-in-row = 승자 “{ $name }” 값은 이 행의 두 시스템 중 어느 것도 아닙니다
    .hint = 값을 고치거나 행을 지우세요.
votes-not-a-mark = “{ $column }” 열의 “{ $text }” 값은 0도 1도 아닙니다
    .hint = 값을 고치거나 행을 지우세요.
votes-not-one-mark = 양쪽과 무승부 가운데 정확히 하나만 표시되어야 합니다
    .hint = 값을 고치거나 행을 지우세요. 무승부에는 “winner_tie” 같은 열이 따로 필요합니다.
votes-tie-as-name = 시스템 이름 자리에 무승부가 적혀 있어 누가 맞붙었는지 알 수 없습니다
    .hint = 두 이름을 모두 적고 “tie” 열에 1을 표시하세요.
votes-too-many-systems = 투표에 나오는 시스템이 한도인 { $limit }개를 넘습니다
    .hint = 두 열에 출력이 아니라 시스템 이름이 들어 있는지 확인하세요.
votes-too-many-values = “{ $column }” 열은 값의 종류가 너무 많아 승자를 나타낸다고 볼 수 없습니다
    .hint = 승자가 적힌 열을 지정하세요.
    .command = --winner COLUMN
votes-none = 서로 다른 두 시스템 사이의 투표가 없습니다
votes-never-met = 고른 시스템들 사이에는 투표가 없습니다
    .hint = --candidate를 빼면 각자 맞붙은 상대를 통해 모든 시스템의 순위를 냅니다.
votes-flag-of-scores = { $flag } 옵션은 점수용인데, 이 파일에는 쌍대 투표가 들어 있습니다
    .hint = 이 옵션을 빼세요. 표를 점수로 읽으려면 승자 열을 --ignore로 제외하세요.
votes-tolerance = 투표의 허용 폭은 50 미만의 승률 %p로 적어야 하는데, “{ $text }” 값은 그렇지 않습니다
    .hint = 5pp처럼 적으세요. 승률이 45%까지 내려가도 된다는 뜻입니다.

votes-note-read = “{ $first }” 대 “{ $second }” 투표 { $rows }건, 승자 열: { $winner }{ $twice ->
        [yes] . 두 판정이 다르면 무승부로 칩니다
       *[no] {""}
    }
votes-note-cluster = “{ $column }” 값이 같은 투표는 한 군집으로 칩니다
votes-note-no-cluster = 투표의 프롬프트를 나타내는 열이 없어 각 투표를 독립으로 칩니다. 프롬프트를 공유하는 투표가 있다면 --cluster로 그 열을 지정하세요
votes-note-rater = “{ $column }” 열을 평가자로 읽었습니다
votes-note-itself = 시스템이 자기 자신과 맞붙은 { $count }행을 제외했습니다
votes-note-look-alike = “{ $first }”, “{ $second }” 두 이름은 비슷하지만 서로 다른 시스템으로 칩니다

## The results of votes

votes-sample = { $raters ->
        [0] {""}
        [1] {""}
       *[other] 평가자 { $raters }명의{" "}
    }투표 { $votes }건{ $clusters ->
        [0] {""}
       *[other] (군집 { $clusters }개)
    }
votes-rate = 승률은 { $rate }({ $level } 구간 { $interval })
votes-duel = { $finding ->
    [better] { $candidate } 조건이 { $baseline }보다 낫습니다. { $sample }에서 { votes-rate }이며, 우연으로 보기는 어렵습니다.
    [worse] { $candidate } 조건이 { $baseline }보다 못합니다. { $sample }에서 { votes-rate }이며, 우연으로 보기는 어렵습니다.
    [unclear] 뚜렷한 차이 없음: { $baseline } 상대로 { $candidate } 조건의 { votes-rate }입니다. { $sample }에서 이 정도는 우연일 수 있습니다.
    [nulls] 판정 없음: { $baseline } 상대로 { $candidate } 조건의 { votes-rate }이지만, 빠진 투표 { $excluded }건이 결과를 뒤집을 수 있습니다.
    [split] 판정 없음: { $baseline } 상대로 { $candidate } 조건의 { votes-rate }이지만, 평가자별 결과가 모두 같은 방향은 아닙니다.
   *[no_interval] 판정 없음: { $baseline } 상대로 { $candidate } 조건의 승률은 { $rate }이며, { $sample }만으로는 구간을 낼 수 없습니다.
}
votes-outcome = { $finding ->
    [better] 더 나음
    [worse] 더 나쁨
    [unclear] 뚜렷한 차이 없음
    [nulls] 빠진 투표가 뒤집을 수 있음
    [split] 평가자 간 불일치
    [no_interval] 군집 부족
   *[never_met] 맞붙은 적 없음
}
votes-record = { $wins }승 { $ties }무 { $losses }패
votes-judged-by = 이 결과는 { $names }만의 판단입니다.
votes-groups = 다음 그룹들은 서로 맞붙은 적이 없어 하나의 순위를 낼 수 없습니다: { $groups }.
votes-unbeaten = 나머지가 { $names } 상대로 이기거나 비긴 적이 없어 그 격차가 유한하지 않으므로, 전체 순위는 낼 수 없습니다.
votes-no-strengths = 어느 두 시스템 사이에서도 투표가 한쪽으로만 나와, 강도가 유한한 시스템이 없습니다.
votes-among = { $whole ->
    [yes] 시스템 { $ranked }개
   *[no] 함께 순위를 낼 수 있는 시스템 { $ranked }개
}
votes-clear = { $sample }에서 { $among } 중 1위는 { $name }이며, 나머지 모두와 뚜렷이 구별됩니다.
votes-unclear = { $among } 중 뚜렷한 1위 없음: 강도는 { $names } 쪽이 가장 높지만, { $sample }만으로는 { $count }개 중 어느 것이든 1위일 수 있습니다.
votes-excluded = 비어 있거나 실패해 제외한 투표: { $count }건.
votes-unplaced = 순위에 든 시스템과 승리나 무승부로 양방향 연결되지 않아 강도가 없습니다: { $names }.
votes-one-cluster = 투표가 거의 한 군집에만 있어 구간이 없습니다: { $names }.
votes-rate-meaning = 승률은 무승부를 반 승으로 치므로, 50%면 차이가 없습니다.
votes-ranks-meaning = 모든 쌍을 하나의 보정 아래 검정하며, 유의한 격차로 배제되지 않는 순위는 모두 가능합니다. 승률은 누구와 맞붙었는지에도 좌우됩니다.

votes-rates-title = 승률
votes-contrasts-title = { $baseline } 상대 전적
votes-matrix-title = 상대 전적: 각 열에 대한 각 행의 승률(투표 수)
votes-first-of = { $title }, { $total }개 중 상위 { $shown }개
votes-column-rate = 승률
votes-column-wins = 승
votes-column-ties = 무
votes-column-losses = 패
votes-column-votes = 투표
votes-column-p = 보정된 p
votes-column-result = 결과
votes-axis-against = { $baseline } 상대 승률(%), 오른쪽이 더 좋음
votes-axis-rate = 맞붙은 모든 상대에 대한 승률(%)
votes-axis-strength = 강도(승산의 자연로그), 오른쪽이 더 좋음
votes-legend = n = { $sample }. 선은 { $level } 구간입니다.
votes-more = 모든 시스템을 보려면 --all을 붙이세요.

votes-gate-check = { $candidate }: { $outcome ->
    [held] 승률이 허용 폭 안에 있습니다
    [unsure] 승률이 허용 폭을 벗어났지만 유의하지는 않습니다
    [votes_missing] 빠진 투표를 패배로 치면 승률이 허용 폭을 벗어납니다
    [too_few_clusters] 기준과 맞붙은 독립된 투표가 너무 적어 어떤 패배도 게이트에 걸리지 않습니다
   *[primary_worse] 승률이 허용 폭을 벗어났습니다
}
votes-gate-detail = { $rate }, 구간 { $interval }, 최소 { $least } 필요, 군집 { $clusters }개

## The screen of votes

votes-found = 파일에 쌍대 투표가 들어 있습니다.
votes-show-all = 모든 시스템 보기
votes-reading-title = 투표를 읽는 방식
votes-as-found = 기본대로
votes-winner-column = 승자 열
votes-prompt-column = 프롬프트 열
votes-rater-column = 평가자 열
votes-value-means = “{ $value }” 값의 뜻
votes-meaning = { $meaning ->
    [first] first: “{ $first }” 승리
    [second] second: “{ $second }” 승리
    [tie] 무승부
    [skip] skip: 투표 없음
   *[name] name: 그 이름의 시스템 승리
}
votes-tolerance-label = 승률이 50%보다 낮아도 되는 폭(예: 5pp)
