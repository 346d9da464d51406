### `sealbook run`, and the commands that a plan names.

run-needs-folder = 연구를 보관할 폴더가 필요합니다
    .hint = 폴더를 지정하세요. 같은 명령을 다시 실행하면 그 폴더에서 이어 갑니다.
    .command = sealbook run { $plan } --cases FILE --out FOLDER
run-needs-plan = { $dir }은(는) 폴더입니다. --out, --cases, --new-run은 계획 파일과 함께 씁니다
    .hint = 계획 파일을 먼저 적거나, 연구 폴더만 적으세요.
    .command = sealbook run PLAN --cases FILE --out { $dir }
run-needs-cases = 연구에 아직 사례가 없습니다
    .hint = 행마다 사례 id와 입력이 있는 표를 주세요.
    .command = --cases FILE
run-next-commands = 다음:
run-replaced = 계획, 사례 또는 코드가 바뀌어 새 실행이 이 실행을 대신했습니다.

plan-differs = 실행 { $run }은(는) 다른 계획으로 동결되었습니다. 다른 곳: { $keys }
    .hint = 바꾼 것을 되돌리거나 새 실행을 시작하세요. 실행 { $run }은(는) 기록에 남습니다.
    .command = --new-run
cases-differ-from-run = 실행 { $run }은(는) { $files }에 있는 것과 다른 사례나 정답으로 동결되었습니다
    .hint = 동결된 사례를 주거나 새 실행을 시작하세요. 실행 { $run }은(는) 기록에 남습니다.
    .command = --new-run
tables-differ = { $files }의 일부가 실행 { $run }에 없거나 다르며, 이제는 받을 수 없습니다
    .hint = 실행에 있는 것을 주거나, 계획으로 새 실행을 시작하세요. 실행 { $run }은(는) 기록에 남습니다.
    .command = --new-run
code-differs = 실행 { $run }의 결과는 다른 코드에서 나왔습니다. 그 뒤로 바뀐 것: { $names }
    .hint = 지금의 코드를 시험하려면 새 실행을 시작하세요. 실행 { $run }은(는) 기록에 남습니다.
    .command = --new-run
made-before-this-freeze = 이 파일들은 이미 있으므로, 아직 하지 않은 동결 뒤에 만들어졌을 수 없습니다
    .hint = 동결보다 먼저 만들었다고 밝히세요. 또는 파일 없이 동결한 다음 새로 만드세요.
    .command = --made before-freeze
scores-not-yet = 공개 전에는 점수를 받을 수 없습니다. 공개한 뒤에 다시 주세요.

code-folder-missing = 계획의 코드는 { $folder }에 있었는데, 그런 폴더가 없습니다
    .hint = 지금 있는 곳을 알려 주세요.
    .command = --run-code-in FOLDER
code-files-too-many = 계획이 코드로 지정한 파일이 { $limit }개를 넘습니다
    .hint = `files`에는 출력을 결정하는 파일과 폴더만 적으세요.
code-file-too-large = { $file }은(는) { $limit } MiB보다 커서 코드로 동결할 수 없습니다
    .hint = `files`에 다른 파일들과, 이 파일의 체크섬을 담은 파일을 적으세요.
program-not-executable = 실행할 수 없는 파일입니다. 인터프리터를 먼저 적거나 실행 권한을 주세요
program-not-in-folder = { $folder }에서 보아 그런 파일이 없습니다
program-needs-path = PATH에 없습니다. 계획 옆의 파일이라면 인터프리터를 먼저 적거나 ./{ $program }(으)로 적으세요
program-not-on-path = PATH에 없습니다
no-code-scorer = 계획에 코드로 채점하는 지표가 없습니다
would-run = 계획이 실행하는 것: { $code }

options-unusable = { $cause }
lab-nothing-scored = 아직 채점된 실행이 없습니다.
    .hint = 랩의 다음 단계를 따르세요.
    .command = sealbook persona status DIR
