## Images and audio

media-an-image = [이미지 { $size }]
media-a-clip = [오디오 { $seconds }초]
media-not-a-reference = “{ $text }”은(는) 이미지나 오디오를 가리키는 참조가 아닙니다

## A file that is refused

media-damaged = 이 { $format } 파일은 손상되었습니다: { $cause ->
        [cut-off] 중간에 잘렸습니다
        [checksum] 체크섬이 맞지 않습니다
        [stream] 압축된 데이터를 풀 수 없습니다
        [empty] 그림이나 소리가 들어 있지 않습니다
       *[structure] 헤더가 없거나 잘못되었습니다
    }
    .hint = 파일을 다시 복사하거나 다시 만드세요. 시스템이 원래 이렇게 내놓았다면 파일을 빼고 그 출력을 실패로 기록하세요.
media-too-large = 파일 크기가 이미지나 오디오 하나의 한도({ $limit } MiB)를 넘습니다
    .hint = 모든 조건에 같은 방법을 써서 더 작거나 짧게 만드세요.
image-too-large = 이미지가 { $size } 픽셀로, 한도({ $millions }메가픽셀, 한 변 { $side })를 넘습니다
    .hint = 모든 조건에 같은 방법을 써서 줄이세요: magick FILE -resize "4096x4096>" smaller.png
media-not-read = { $format ->
        [aac] AAC 또는 M4A 오디오는 읽지 않습니다
        [aiff] AIFF 오디오는 읽지 않습니다
        [animation] 움직이는 이미지입니다. 정지 이미지만 읽습니다
        [avif] AVIF 이미지는 읽지 않습니다
        [bmp] BMP 이미지는 읽지 않습니다
        [flac] FLAC 오디오는 읽지 않습니다
        [gif] GIF 이미지는 읽지 않습니다
        [heic] HEIC 이미지는 읽지 않습니다
        [html] HTML 페이지는 코드를 실행할 수 있어 보여 주지 않습니다
        [jxl] JPEG XL 이미지는 읽지 않습니다
        [lfs] 실제 파일을 가리키기만 하는 Git LFS 포인터입니다
        [ogg] Ogg 또는 Opus 오디오는 읽지 않습니다
        [pdf] PDF는 읽지 않습니다
        [rare-jpeg] 일부 브라우저가 보여 주지 못하는 드문 종류의 JPEG입니다
        [rare-wav] 일부 브라우저가 재생하지 못하는 압축 WAV 또는 드문 종류의 WAV입니다
        [svg] SVG 그림은 코드를 실행할 수 있어 보여 주지 않습니다
        [tiff] TIFF 이미지는 읽지 않습니다
        [video] 동영상, WebM, MP4 파일은 읽지 않습니다
       *[unknown] PNG, JPEG, WebP, WAV, MP3 파일이 아닙니다
    }
    .hint = { $format ->
        [aac] { media-convert-audio }
        [aiff] { media-convert-audio }
        [flac] { media-convert-audio }
        [ogg] { media-convert-audio }
        [rare-wav] { media-convert-audio }
        [video] 소리를 평가하려면 WAV로 바꾸세요: ffmpeg -i FILE -vn clip.wav
        [html] 화면을 PNG로 캡처하세요. 내려받다가 생긴 오류 페이지라면 파일을 다시 받으세요.
        [svg] PNG로 그리세요: rsvg-convert FILE -o image.png
        [pdf] 첫 쪽을 PNG로 그리세요: pdftoppm -png -singlefile FILE image
        [lfs] git lfs pull 명령으로 실제 파일을 받으세요.
        [unknown] 이미지는 PNG로, 오디오는 WAV로 바꾸세요.
       *[image] PNG로 바꾸세요: magick "FILE[0]" image.png
    }
media-convert-audio = WAV로 바꾸세요: ffmpeg -i FILE clip.wav

## In a study

media-missing = 이미지 또는 오디오 { $hash }에 대한 참조가 있지만 연구에 그 파일이 없습니다
    .hint = 참조 대신 파일 자체를 주거나, 백업에서 연구를 복원하세요.
media-edited = 이미지 또는 오디오 { $hash }이(가) 해시와 맞지 않습니다. 파일이 수정되었습니다
media-misdescribed = 이미지 또는 오디오 { $hash }이(가) 참조에 적힌 것과 다르거나 메타데이터가 남아 있습니다

## In an import

media-some-image = [이미지]
media-some-clip = [오디오]
media-read = 이미지 또는 오디오 { $count }개를 검사하고 메타데이터와 파일 이름을 없앴습니다.
media-folders-left-out = 어느 셀도 다음 폴더의 파일을 가리키지 않아 제외했습니다: { $folders }.
media-files-passed-over = 이미지나 오디오 사이에 있던 다음 파일은 건너뛰었습니다: { $files }.
media-not-found = 표가 있는 폴더에 “{ $path }” 파일이 없습니다
    .hint = 경로는 표가 있는 폴더에서 시작합니다. 앱에서는 파일이 든 폴더도 추가하세요. 셀이 경로가 아니라면 그 열을 일반 텍스트로 읽으세요.
media-outside = “{ $path }” 경로는 폴더 밖을 가리키므로 읽지 않습니다
    .hint = 파일을 링크가 아닌 사본으로 표가 있는 폴더에 넣고, 그 폴더에서 시작하는 경로를 적으세요. 셀이 경로가 아니라면 그 열을 일반 텍스트로 읽으세요.
media-not-fetched = { $address }은(는) 주소이며, 네트워크에서는 아무것도 가져오지 않습니다
    .hint = 파일을 표가 있는 폴더에 내려받고 그 경로를 적으세요. 주소 자체가 내용이라면 그 열을 일반 텍스트로 읽으세요.
media-not-base64 = 이미지 또는 오디오가 올바른 base64가 아니거나 중간에 잘렸습니다
    .hint = 스프레드시트는 셀을 32,767자에서 자릅니다. 파일을 표 옆에 저장하고 그 경로를 적으세요.
media-too-many = 이미지와 오디오를 합한 크기가 한도({ $limit } MiB)를 넘습니다
    .hint = 사례를 줄이거나, 모든 조건에서 더 작은 파일을 쓰세요.
media-case-unlisted = { $table }에 “{ $case }” 사례가 없습니다
    .hint = 파일 이름을 사례 ID로 바꾸거나, 파일을 폴더에서 빼세요.
media-case-without-file = { $folder }에 “{ $case }” 사례의 파일이 없습니다
    .hint = 사례 ID를 이름으로 한 파일을 넣거나 그 행을 빼세요. 실패로 기록하려면 “status” 열이 있는 표에 출력을 적으세요.
media-choose-folder = 폴더 선택
media-import-help = { $purpose ->
    [cases] 이미지와 오디오: 표에 경로를 적고 그 폴더를 함께 주거나, 사례 ID를 이름으로 한 파일이 든 폴더나 zip을 주세요.
    [labels] 이미지와 오디오: 표에 경로를 적고 그 폴더를 함께 주거나, 사례 ID를 이름으로 한 파일이 든 폴더나 zip을 주세요.
   *[outputs] 이미지와 오디오: 조건마다 폴더나 zip을 하나씩 주고 파일 이름은 사례 ID로 하세요. 표에 경로를 적고 그 폴더를 함께 주어도 됩니다. 한꺼번에 또는 하나씩 추가할 수 있습니다.
}
media-import-as-text = 메시지와 경로를 일반 텍스트로 읽기
