### 명령줄. 도움말은 각 플래그의 문서 주석에 있습니다.

cli-note = 참고: { $text }
cli-error = 오류: { $text }
cli-hint = 힌트: { $text }
cli-answers = 뜻에 맞는 줄을 실행하세요:
cli-question = { $text } (지정하려면 다음 중 하나를 추가하세요: { $answers })
cli-wrote = { $file } 파일을 저장했습니다
cli-run = 실행 { $run }, { $title }: { $state }
cli-counts = 사례 { $cases }개, 출력 { $total }개 중 { $done }개
cli-rater = { $name }: { $total }개 중 { $done }개 평가
cli-packet = { $name }: { $file }에 항목 { $count }개
cli-blocker = 남은 일: { $text }
cli-next = 다음: sealbook study { $state ->
    [draft] freeze DIR
    [frozen] seal DIR
    [sealed] reveal DIR
    [revealed] evaluate DIR
   *[evaluated] export DIR --out FILE
}
cli-evaluated-before = 이미 판정된 실행입니다. 기록된 결과를 표시합니다.
cli-torn-line = 원장의 마지막 줄이 잘려 명령 하나가 유실되었습니다. 그 명령을 다시 실행하세요.
cli-vault-copied = 금고는 git에 포함되지 않으므로 { $folder }에도 복사했습니다
cli-vault-not-copied = 금고를 복사하지 못했습니다({ $cause }). 백업해 두세요: sealbook study export DIR --backup --out FILE

cannot-read = { $file } 파일을 읽을 수 없습니다: { $cause }
cannot-write = { $file }에 쓸 수 없습니다: { $cause }
no-randomness = 시스템에서 안전한 난수를 얻을 수 없습니다: { $cause }
no-data-folder = 이 사용자에게는 데이터 폴더가 없습니다
no-pareto-chart = 파레토 차트를 그리려면 모든 조건에 공통인 사례에서 채점한 지표가 두 개 필요합니다
no-study = { $dir }에 연구가 없습니다
    .hint = 폴더 이름을 확인하거나 연구를 새로 시작하세요.
    .command = sealbook study init DIR --plan FILE
study-exists = { $dir }에 이미 연구가 있습니다
    .hint = 다른 폴더를 선택하거나, 그 연구의 실행을 복제해 계획을 바꾸세요.
    .command = sealbook study clone DIR
study-diverges = { $dir }에 있는 연구는 이 파일과 이력이 다릅니다
    .hint = 둘을 합치거나, 둘 다 남기려면 파일을 다른 폴더로 가져오세요.
    .command = sealbook study merge { $dir } FILE
cli-lab-step = 10단계 중 { $step }단계: { $name }
cli-lab-offer = { $index ->
    [0] 다음: { $offer }
   *[other] 또는: { $offer }
}
cli-lab-receipt = 지금까지의 기록에 대한 영수증: { $hash }
cli-lab-exception = 12=unused처럼 장면 번호와 unused, evidence, development, block, final 중 하나를 적으세요
cli-lab-no-calls = 실험실의 다음 단계는 모델 호출이 아닙니다.
    .hint = 먼저 실행을 시작하세요.
    .command = sealbook persona status DIR
