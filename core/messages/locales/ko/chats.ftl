### 대화 내보내기 파일과 거기서 만든 사례.

chat-layout = { $layout ->
    [kakao_windows] Windows용 카카오톡
    [kakao_phone] Android 또는 iOS용 카카오톡
    [kakao_mac] Mac용 카카오톡
    [whatsapp_android] Android용 WhatsApp
    [whatsapp_ios] iOS용 WhatsApp
    [telegram] Telegram
    [slack] Slack
   *[table] 표
}

## 파일

chat-layout-unknown = 이 줄은 알려진 대화 형식에 맞지 않습니다: “{ $line }”
    .hint = 카카오톡, WhatsApp, Telegram, Slack에서 내보낸 파일을 그대로 지정하거나 timestamp, speaker, text 열이 있는 표를 지정하세요.
chat-archive-unknown = 이 압축 파일에는 내보낸 대화가 없습니다({ $files })
    .hint = Slack이나 WhatsApp의 zip 파일을 받은 그대로 지정하거나, 압축을 풀고 대화 파일을 지정하세요.
chat-is-web-page = 내보낸 대화가 아니라 웹 페이지입니다
    .hint = Telegram Desktop에서 JSON 형식으로 다시 내보내고 result.json을 지정하세요.
chat-no-messages = 이 대화에는 말한 사람이 없습니다
    .hint = 메시지를 포함해 다시 내보내세요.
chat-sheets-differ = 통합 문서의 시트마다 열이 다릅니다
    .hint = 대화가 있는 시트를 별도 파일로 저장하세요.
chat-column-missing = “{ $column }” 열이 없습니다. 있는 열: { $columns }
    .hint = 대화 표에는 timestamp, speaker, text 열이 필요하고, room과 kind 열은 선택입니다.
chat-kind-unknown = 알 수 없는 메시지 종류입니다: “{ $value }”
    .hint = text, media, call, deleted, forwarded, system 중 하나를 쓰세요.

## 시각

chat-time-unreadable = 날짜와 시각으로 읽을 수 없습니다: “{ $value }”
    .hint = 2024-03-04 14:07:26처럼 쓰세요.
chat-time-impossible = 파일의 다른 날짜와 같은 순서로 읽으면 존재하지 않는 날짜나 시각입니다: “{ $value }”
    .hint = 값을 고치거나 일, 월, 연의 순서를 지정하세요.
    .command = --date-order dmy, mdy, ymd
date-order-ambiguous = 여러 날짜로 읽힐 수 있고, 파일의 나머지로도 가릴 수 없습니다: “{ $value }”
    .hint = 일, 월, 연의 순서를 지정하세요.
    .command = --date-order dmy, mdy, ymd
chat-time-typed = 분명한 날짜가 아닙니다: “{ $value }”
    .hint = 대화의 시계를 기준으로 2024-03-04 또는 2024-03-04 14:07처럼 쓰세요.
chat-offset-invalid = UTC와의 시차가 아닙니다: “{ $value }”
    .hint = +09:00 또는 -05:00처럼 쓰세요.

## 화자

chat-speaker-unknown = “{ $name }”에 해당하는 화자 한 명을 찾지 못했습니다. 있는 화자: { $known }
    .hint = 대화에 적힌 대로 이름을 쓰세요.
chat-pseudonym-blank = “{ $name }”의 가명이 비어 있습니다
    .hint = 가명을 쓰거나 그 이름을 빼세요.
chat-pseudonym-form = 이름과 가명의 쌍이 아닙니다: “{ $value }”
    .hint = 둘 사이에 등호를 넣으세요.
    .command = --pseudonym NAME=ALIAS

## 맥락 정책

chat-tokens-range = 맥락의 한도는 1토큰에서 { $most }토큰 사이여야 합니다
chat-gap-range = 장면 사이의 간격은 1초에서 1년 사이여야 합니다
chat-burst-range = 연속 메시지의 간격({ $burst }초)은 장면 사이의 간격({ $gap }초)보다 길 수 없습니다
    .hint = 앞의 값을 줄이거나 뒤의 값을 늘리세요.
    .command = --burst-seconds N, --gap-seconds N
chat-tokenizer-unknown = 이 버전에는 “{ $name }” 토크나이저(리비전 { $revision })가 없습니다
    .hint = { $known }의 기본 리비전이나 더 새로운 Sealbook을 쓰세요.
chat-tokenizer-damaged = { $file } 파일이 고정된 토크나이저 표와 다릅니다
    .hint = 페이지를 새로 고치세요. 그래도 안 되면 앱 파일을 다시 설치하세요.
chat-tokenizer-not-loaded = 토크나이저 표를 아직 불러오지 않았습니다
    .hint = 페이지를 새로 고치고 대화를 다시 여세요.

## 참고

chat-note-read = { chat-layout } 형식으로 읽었습니다: 대화방 { $rooms }개, 메시지 { $count }개
chat-note-system = 맥락에만 쓰이고 예측 대상은 되지 않는 시스템 줄: { $count }개
chat-note-markers = 표시만 남긴 미디어, 통화, 삭제되거나 전달된 메시지: { $count }개
chat-note-empty = 내용이 없어 미디어로 본 메시지: { $count }개
chat-note-nameless = 이름이 없어 “{ $name }”의 것으로 본 메시지: { $count }개
chat-note-speakerless = 화자가 없어 시스템 줄로 본 행: { $count }개
chat-note-untimed = 시각이 없어 이웃한 메시지의 시각을 쓴 줄: { $count }개
chat-note-undated = 읽을 수 있는 시각이 없어 건너뛴 항목: { $count }
chat-note-midnight = 시각이 없어 자정으로 본 날짜: { $count }개
chat-note-newest-first = 행이 최신순으로 놓여 있지만 시각이 같은 메시지는 파일의 순서를 따릅니다. 행 순서를 뒤집지 않으면 맥락에 나중 메시지가 들어갈 수 있습니다
chat-note-namesakes = 이름이 겹쳐 ID로 구별한 계정: { $count }개
chat-note-ids = 파일에 이름이 없어 ID로 표시한 계정: { $count }개
chat-note-threads = 대화방의 다른 메시지 사이에 시간순으로 놓은 스레드 답글: { $count }개
chat-note-edits = 건너뛴 수정 기록: { $count }개
chat-note-other-files = 압축 파일에서 건너뛴 다른 파일: { $count }개
chat-note-columns = 사용한 열: { $used }. 건너뛴 열: { $others }
chat-note-date-order = 날짜를 { $order ->
    [dmy] 일, 월, 연
    [mdy] 월, 일, 연
   *[ymd] 연, 월, 일
} 순서로 읽었습니다
chat-note-moved = 다른 시간대의 시각을 UTC{ $offset } 기준으로 바꿨습니다
chat-note-some-zones = 일부 시각에만 시간대가 있습니다. 나머지는 적힌 그대로 읽었습니다
chat-note-minutes = 시각이 분 단위여서 60초 간격을 가릴 수 없습니다. 이웃한 분의 메시지는 실제로 최대 119초 떨어져 있어도 60초 간격으로 셉니다.
chat-note-pseudonyms = 화자의 이름을 시스템 줄과 대화방 이름에서도 가명으로 바꿨습니다. 사람들이 쓴 내용은 그대로이므로 실명이 남아 있을 수 있습니다. 한 번도 말하지 않은 사람에 관한 시스템 줄도 마찬가지입니다.
chat-note-speakers-joined = 가명이 같은 이름은 한 사람으로 세므로 화자 { $before }명이 { $after }명이 되었습니다.

## 사례 목록

chat-summary =
    메시지 { $messages }개, 장면 { $scenes }개. 맥락 정책 { $policy }에 따른 { $speaker }의 사례 { $cases }개(미디어 { $media }개).
    맥락이 있는 사례 { $ok }개(줄인 것 { $cut }개), 장면을 여는 사례 { $empty }개, 직전 메시지가 한도를 넘는 사례 { $overflow }개.
chat-more-cases = … 외 { $count }개. --json으로 모두 볼 수 있습니다.
chat-status = { $status ->
    [empty_context] 맥락 없음
    [context_overflow] 한도 초과
   *[ok] 정상
}
chat-column-case = 사례
chat-column-time = 시각
chat-column-status = 상태
chat-column-context = 맥락
chat-column-tokens = 토큰
chat-column-reply = 답장
