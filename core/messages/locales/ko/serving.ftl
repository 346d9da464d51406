## Finding the built app

site-remedy = `pip install sealbook`과 릴리스 압축 파일에 들어 있습니다. 체크아웃에서는 `cargo xtask site`를 실행하세요. 다른 곳에 있다면 SEALBOOK_SITE를 그 폴더로 지정하세요.
site-not-found = 빌드된 앱을 찾지 못했습니다
    .hint = { site-remedy }
site-named-wrongly = SEALBOOK_SITE가 가리키는 { $folder }에 빌드된 앱이 없습니다
    .hint = index.html, rater.html, check.html이 있는 폴더로 지정하거나 변수를 해제하세요.
site-packets-as-json = 평가자 페이지를 찾지 못해 패킷을 JSON 파일로 썼습니다. 평가자는 이 파일을 앱에서 엽니다. 혼자 열리는 HTML이 필요하면 빌드된 앱을 갖추고 다시 실행하세요. { site-remedy }

## Charts as PDF and PNG

chart-no-font = 이 컴퓨터에는 차트의 글자를 그릴 글꼴이 없습니다
    .hint = DejaVu Sans(데비안에서는 fonts-dejavu-core) 같은 글꼴을 설치하거나 이름을 .svg로 끝내세요.
chart-letter-missing = 차트의 글자 “{ $letter }”이(가) 있는 글꼴이 이 컴퓨터에 없습니다
    .hint = 그 글자가 있는 글꼴을 설치하거나 이름을 .svg로 끝내세요. 한글은 Noto Sans CJK(데비안에서는 fonts-noto-cjk)에 있습니다.
chart-not-converted = 차트를 변환하지 못했습니다: { $cause }
    .hint = 이름을 .svg로 끝내세요.

## `sealbook app`

app-address = Sealbook 주소: { $address } (Ctrl+C로 멈춥니다)
app-serves-folder = 브라우저는 연구의 사본으로 작업합니다. 거기서 진행한 단계는 “폴더에 저장”을 눌러야 { $dir }에 들어갑니다. 이 주소를 아는 사람은 연구의 비공개 텍스트를 읽을 수 있습니다.
app-serves-file = 브라우저는 연구의 사본으로 작업하며 { $file }은(는) 바뀌지 않습니다. 거기서 진행한 단계를 보관하려면 백업을 내려받으세요.
app-no-browser = 브라우저를 열지 못했습니다. 주소를 브라우저에 붙여 넣으세요.
app-port-taken = 포트 { $port }이(가) 사용 중입니다
    .hint = Sealbook이 이미 거기서 실행 중이면 먼저 Ctrl+C로 멈추세요. 다른 포트를 써도 되지만, 브라우저는 포트마다 연구 목록을 따로 둡니다.
    .command = --port { $other }
app-cannot-listen = 포트 { $port }을(를) 열 수 없습니다: { $cause }
    .hint = 다른 포트를 쓰세요.
    .command = --port { $other }

## A folder's study in the app

folder-saved = { $count ->
    [0] 폴더에 이미 모든 단계가 있습니다.
   *[other] 단계 { $count }개를 폴더에 저장했습니다.
}
folder-busy = { $dir }에서 명령이 실행 중이어서 저장하지 않았습니다
    .hint = 진행한 단계는 브라우저에 그대로 있습니다. 명령이 끝난 뒤 다시 저장하세요.
folder-forked = 폴더와 브라우저에 서로에게 없는 단계가 있어 둘 다 그대로 두었습니다
    .hint = 브라우저 사본의 백업을 내려받아 `sealbook study merge { $dir } BACKUP`으로 합친 뒤 폴더를 다시 읽으세요.
folder-copy-left = 이것은 폴더의 사본입니다. 다른 사본에는 폴더에 없는 단계가 있습니다. 연구 목록에서 그 사본을 열면 합치는 방법이 나옵니다.
folder-merged-already = 합친 뒤에는 연구 목록에서 이 사본을 삭제해도 됩니다.
folder-has-all = { $dir }의 브라우저 사본입니다. 모든 단계가 폴더에도 있습니다.
folder-lacks = 단계 { $count }개가 이 브라우저에만 있고 { $dir }에는 아직 없습니다.
folder-save = 폴더에 저장
folder-read = 폴더 다시 읽기
served-opening = 연구를 여는 중
study-not-served = 이 연구를 제공하던 명령이 멈췄습니다
    .hint = 그 연구로 `sealbook app`을 다시 실행하고 출력된 주소를 여세요. 이 브라우저에서 한 작업은 그대로 있습니다.
