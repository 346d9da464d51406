### 설문과 크라우드 플랫폼의 평가, 그리고 질문이 여럿인 표.

survey-no-responses = 모든 응답이 미리 보기, 테스트, 스팸이거나 끝나지 않았습니다
    .hint = 사람들이 설문을 마친 뒤 다시 내보내세요. 끝나지 않은 응답도 세려면 “Finished” 열을 지우세요.
survey-note-trials = 제외한 미리 보기, 테스트, 스팸: { $count }
survey-note-unfinished = 제외한 미완료 응답: { $count }
survey-note-unanswered = 보고도 답하지 않았다는 코드 -99여서 결측으로 본 칸: { $count }

## Mechanical Turk

batch-all-rejected = 모든 과제가 거절되었습니다
    .hint = 승인되었거나 제출된 과제가 있는 배치를 지정하세요.
batch-answers-unreadable = “Answer.taskAnswers”에 양식 하나의 답이 JSON으로 들어 있지 않습니다
    .hint = 배치 결과를 다시 내려받으세요. 스프레드시트가 긴 칸을 잘랐을 수 있습니다.
batch-answers-too-many = “Answer.taskAnswers”의 답을 펼치면 { $limit }칸이 넘습니다
    .hint = 평가를 item, rater, value 열이 있는 표로 저장하세요.
batch-note-rejected = 제외한 거절 과제: { $count }
batch-note-repeated-inputs = HIT { $hits }개의 입력이 { $tasks }가지뿐입니다. 입력이 같은 HIT를 한 항목으로 세려면 입력 열을 항목으로 지정하세요

## 행, 열, 질문

ratings-orientation-unclear = “{ $column }” 열은 평가자(열마다 항목)일 수도 있고 항목(열마다 평가자)일 수도 있습니다
    .hint = 어느 쪽인지 지정하세요. 읽는 방향에 따라 수치가 달라집니다.
    .command =
        { $as_raters }
        { $as_items }
ratings-responded-twice = “{ $rater }” 평가자가 “{ $item }” 항목을 { $first }행에서 이미 평가했습니다
    .hint = 세지 않을 응답을 지우세요. 행마다 다른 사람이라면 이름 열을 무시하세요.
    .command = { $ignore }
ratings-summary-column = “{ $column }” 열은 항목이 아니라 다른 열의 요약으로 보입니다
    .hint = 그 열을 무시하거나 항목의 이름을 바꾸세요.
    .command = { $ignore }
ratings-too-many-questions = 질문이 { $limit }개를 넘습니다: { $questions }
    .hint = 측정할 질문을 고르세요.
    .command = { $first }
ratings-question-unknown = “{ $question }”에 해당하는 질문이 없습니다{ $count ->
        [0] {""}
       *[other] . 질문: { $questions }
    }
    .hint = 질문 이름의 일부를 적거나, 비워 두어 모든 질문을 측정하세요.
ratings-note-rater-rows = 각 행을 한 평가자의 것으로, 각 평가 열을 항목으로 보았습니다. 평가자: { $raters }. 항목: { $items }. 평가: { $ratings }.
ratings-note-usual-order = 답을 통상의 순서대로 한 단계씩 떨어진 것으로 보았습니다: { $scale }. 척도에 다른 단계가 더 있다면 가중치와 AC1이 달라지므로 척도 전체를 지정하세요.
ratings-note-uneven-scale = { $scale }의 간격은 고르지 않지만, 지정한 척도의 단계는 한 단계씩 떨어진 것으로 셉니다. 척도를 지정하지 않으면 숫자의 간격이 유지됩니다.
ratings-several-questions = 평가가 여러 질문에 대한 것이어서 질문마다 따로 측정했습니다.
ratings-all-items = 모든 항목을 합쳐서
ratings-column-question = 질문
ratings-column-alpha = Krippendorff 알파
ratings-alpha-of-kind = { $alpha }, { $kind ->
        [ordinal] 순서형
       *[nominal] 명목형
    }
ratings-more-details = 한 질문의 다른 계수, 평가자, 의견이 갈린 항목을 보려면 다음을 덧붙이세요: { $flag }
ratings-question-shown = 자세히 볼 질문
ratings-question-filter = 제목에 다음이 들어 있는 질문이나 열만(선택)
ratings-question-apply = 이것만 남기기
ratings-pairs-shown = 평가자 { $pairs }쌍 중 함께 평가한 항목이 가장 많은 { $shown }쌍입니다.
ratings-pairs-elsewhere = 모든 쌍은 --csv와 --json으로 볼 수 있습니다.
