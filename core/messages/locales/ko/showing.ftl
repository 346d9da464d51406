### 질문이 대화, 이미지, 음성에서 보여 주는 것. 연구자가 보는 문구입니다.

## 질문

question-shows-nothing = 질문이 출력의 어느 부분도 보여 주지 않습니다
    .hint = 답변 등 적어도 한 부분을 보여 주세요.
question-parts = 대화에서 보여 줄 부분
question-fields = 함께 보여 줄 필드 이름(선택)
question-fields-help = 쉼표로 구분합니다. 시스템이 검색한 지문 등이 해당합니다.
shown-part = { $part ->
    [answer] 최종 답변
    [turns] 앞선 발화
    [tools] 도구 호출과 결과
    [reasoning] 추론
   *[system] 시스템 프롬프트
}
shown-parts = { $passages }(대화에서는 { $parts })

## 경고

unblinding-clue = { $kind ->
    [tool] 도구 “{ $name }”의 사용 여부
    [format] 파일 형식
    [dimensions] 이미지의 픽셀 크기
    [duration] 음성의 재생 시간
    [bytes] 파일 크기
   *[length] 길이
}만으로 구별되는 조건이 { $count ->
    [1] 있습니다
   *[other] { $count }쌍 있습니다
}: { $pairs }. 이를 알아챈 평가자는 더 이상 블라인드 상태가 아닙니다.
unblinding-more = 사용 여부로 조건이 구별되는 도구가 { $count }개 더 있습니다.
unblinding-absent-fields = 질문이 보여 주려는 다음 필드는 어느 출력이나 입력에도 없어 평가자에게 보이지 않습니다: { $fields }.

## 템플릿

template-name = { $template ->
    [listening_mos] 청취 평가(MOS)
    [listening_ab] 청취 평가(A/B)
   *[image_preference] 이미지 선호도
}
template-lead = { $template ->
    [listening_mos] 둘 이상의 목소리로 만든 음성이 있을 때 씁니다. 청취자가 음성마다 1점부터 5점까지 매기면 평균 의견 점수가 나옵니다.
    [listening_ab] 둘 이상의 목소리로 만든 음성이 있을 때 씁니다. 청취자가 둘씩 듣고 더 자연스러운 쪽을 고릅니다.
   *[image_preference] 둘 이상의 생성기로 만든 이미지가 있을 때 씁니다. 평가자가 두 장을 나란히 보고 더 나은 쪽을 고릅니다.
}
template-start = 폴더 선택
template-listening-title = 청취 평가
template-images-title = 이미지 평가
template-media-question = { $template ->
    [listening_mos] 이 음성은 얼마나 자연스럽게 들리나요?
    [listening_ab] 어느 음성이 더 자연스럽게 들리나요?
    [image_quality] 이 이미지는 얼마나 좋은가요?
   *[image_preference] 어느 이미지가 더 나은가요?
}
template-listening-instructions = 조용한 곳에서 헤드폰을 쓰고, 끝까지 같은 음량으로 들어 주세요.
template-opinion = { $score } { $score ->
    [5] 매우 좋음
    [4] 좋음
    [3] 보통
    [2] 나쁨
   *[1] 매우 나쁨
}

## 보고서

examples-title = 예시
examples-text = 이 사례들은 규칙에 따라 골랐습니다. { $metric }에서 { $candidate } 조건과 기준 조건의 차이가 방향별로 가장 큰 사례입니다. 각각 첫 번째 출력을 보이며, 시스템 프롬프트와 추론은 뺐습니다.
examples-case = 사례 { $case }: { $change ->
    [fixed] 가장 큰 개선
    [broken] 가장 큰 악화
    [higher] 가장 큰 상승
    [lower] 가장 큰 하락
   *[same] 차이 없음
}
examples-side = { $name }(점수 { $score })
