### Chat exports, and the cases that are cut from them.

chat-layout = { $layout ->
    [kakao_windows] KakaoTalk for Windows
    [kakao_phone] KakaoTalk for Android or iOS
    [kakao_mac] KakaoTalk for Mac
    [whatsapp_android] WhatsApp for Android
    [whatsapp_ios] WhatsApp for iOS
    [telegram] Telegram
    [slack] Slack
   *[table] a table
}

## Files

chat-layout-unknown = this line fits no known chat layout: “{ $line }”
    .hint = Give an unchanged export of KakaoTalk, WhatsApp, Telegram or Slack, or a table with the columns timestamp, speaker and text.
chat-archive-unknown = this archive holds no chat export ({ $files })
    .hint = Give the zip file of Slack or WhatsApp as it came, or unpack the archive and give the chat's file.
chat-is-web-page = this is a web page, not a chat export
    .hint = In Telegram Desktop, export again in the JSON format, and give result.json.
chat-no-messages = nobody says anything in this chat
    .hint = Export it again, with its messages.
chat-sheets-differ = the workbook's sheets have different columns
    .hint = Save the chat's sheet as a file of its own.
chat-column-missing = there is no “{ $column }” column; the columns are { $columns }
    .hint = A chat table needs the columns timestamp, speaker and text, and may have room and kind.
chat-kind-unknown = “{ $value }” is not a kind of message
    .hint = Use text, media, call, deleted, forwarded or system.

## Times

chat-time-unreadable = “{ $value }” is not a date with a time of day
    .hint = Write it like 2024-03-04 14:07:26.
chat-time-impossible = “{ $value }” is no real date or time, read like the other dates of the file
    .hint = Correct it, or say in which order day, month and year stand.
    .command = --date-order dmy, mdy or ymd
date-order-ambiguous = “{ $value }” can be read as more than one date, and the rest of the file does not tell which
    .hint = Say in which order day, month and year stand.
    .command = --date-order dmy, mdy or ymd
chat-time-typed = “{ $value }” is not one clear date
    .hint = Write it like 2024-03-04 or 2024-03-04 14:07, on the chat's own clock.
chat-offset-invalid = “{ $value }” is not an offset from UTC
    .hint = Write it like +09:00 or -05:00.

## Speakers

chat-speaker-unknown = “{ $name }” is not the name of one speaker; the speakers are { $known }
    .hint = Spell the name as the chat does.
chat-pseudonym-blank = the pseudonym of “{ $name }” is blank
    .hint = Give one, or leave the name out.
chat-pseudonym-form = “{ $value }” does not give a name and a pseudonym
    .hint = Put an equals sign between them.
    .command = --pseudonym NAME=ALIAS

## The context policy

chat-tokens-range = a context's budget must be from 1 to { $most } tokens
chat-gap-range = the gap between scenes must be from one second to a year
chat-burst-range = the gap within a burst ({ $burst } s) cannot be longer than that between scenes ({ $gap } s)
    .hint = Shorten the first, or lengthen the second.
    .command = --burst-seconds N, --gap-seconds N
chat-tokenizer-unknown = this version lacks the tokenizer “{ $name }” at revision { $revision }
    .hint = Use { $known } at its default revision, or a newer Sealbook.
chat-tokenizer-damaged = { $file } is not the tokenizer's frozen table
    .hint = Reload the page. If that does not help, install the app's files again.
chat-tokenizer-not-loaded = the tokenizer's table has not been loaded
    .hint = Reload the page, and open the chat again.

## Notes

chat-note-read = read as { chat-layout }: { $count ->
    [one] 1 message
   *[other] { $count } messages
} in { $rooms ->
    [one] 1 room
   *[other] { $rooms } rooms
}
chat-note-system = system lines, which are context and never a target: { $count }
chat-note-markers = media, calls, and deleted or forwarded messages, of which only a marker is kept: { $count }
chat-note-empty = messages with no text, taken as media: { $count }
chat-note-nameless = messages with no name, given to “{ $name }”: { $count }
chat-note-speakerless = rows with no speaker, taken as system lines: { $count }
chat-note-untimed = lines with no time, given that of the message beside them: { $count }
chat-note-undated = entries with no readable time, passed over: { $count }
chat-note-midnight = dates with no time of day, taken as midnight: { $count }
chat-note-newest-first = the rows run from newest to oldest, but messages with the same time keep the order of the file; reverse the rows, or a context may hold a later message
chat-note-namesakes = accounts with the name of another, told apart by their ids: { $count }
chat-note-ids = accounts that the export does not name, shown by their ids: { $count }
chat-note-threads = replies in threads, placed by their time among the room's other messages: { $count }
chat-note-edits = records of edits, passed over: { $count }
chat-note-other-files = other files in the archive, passed over: { $count }
chat-note-columns = used the columns { $used }, and passed over { $others }
chat-note-date-order = dates were read as { $order ->
    [dmy] day, month, year
    [mdy] month, day, year
   *[ymd] year, month, day
}
chat-note-moved = times in other zones were moved to UTC{ $offset }
chat-note-some-zones = only some times state a zone; the others were taken as they stand
chat-note-minutes = Times are only to the minute, so a gap of 60 seconds cannot be seen: messages in neighbouring minutes count as 60 seconds apart, though up to 119 may have passed.
chat-note-pseudonyms = Pseudonyms replace the speakers' names, also in system lines and the names of rooms. What people wrote is unchanged, and may still name them. So may a system line about someone who never speaks.
chat-note-speakers-joined = Names with one pseudonym count as one person, so { $before } speakers became { $after }.

## The list of cases

chat-summary =
    Messages: { $messages }. Scenes: { $scenes }. Cases of { $speaker } under the context policy { $policy }: { $cases } (media: { $media }).
    With a context: { $ok } (shortened: { $cut }). Opening a scene: { $empty }. After a message too long to fit: { $overflow }.
chat-more-cases = … and { $count } more. --json lists them all.
chat-status = { $status ->
    [empty_context] no context
    [context_overflow] overflow
   *[ok] ok
}
chat-column-case = Case
chat-column-time = Time
chat-column-status = Status
chat-column-context = Context
chat-column-tokens = Tokens
chat-column-reply = Reply
