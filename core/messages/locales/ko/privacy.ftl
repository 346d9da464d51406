## Private texts

private-slice = 그룹 { $number }
private-too-late = 사례를 이제는 비공개로 바꿀 수 없습니다. 실행 { $run }번이 사례가 공개인 상태에서 동결되어, 사례 ID와 군집이 원장에 영구히 남아 있습니다.
    .hint = "private"에 cases를 넣어 새 연구를 시작하거나, 이 연구에서는 prompts와 outputs만 비공개로 지정하세요.
warn-version-1-private = 이 연구의 일부는 버전 1로 기록되었습니다. 버전 1은 사례 ID, 군집, 사유, 평가 모델의 프롬프트, 랩 규칙의 해시를 모든 번들에 남깁니다. 공유하기 전에 번들을 읽어 보세요.
