### 설문과 크라우드 플랫폼의 평가, 그리고 질문이 여럿인 표.

survey-no-responses = 모든 응답이 미리 보기, 테스트, 스팸이거나 끝나지 않았습니다
    .hint = 사람들이 설문을 마친 뒤 다시 내보내세요. 끝나지 않은 응답도 세려면 “Finished” 열을 지우세요.
survey-note-trials = 제외한 미리 보기, 테스트, 스팸: { $count }
survey-note-unfinished = 제외한 미완료 응답: { $count }
survey-note-unanswered = 보고도 답하지 않았다는 코드 -99여서 결측으로 본 칸: { $count }
