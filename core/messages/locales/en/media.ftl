## Images and audio

media-an-image = [image { $size }]
media-a-clip = [audio { $seconds } s]
media-not-a-reference = “{ $text }” is not a reference to an image or a clip

## A file that is refused

media-damaged = this { $format } file is damaged: { $cause ->
        [cut-off] it is cut off
        [checksum] a checksum is wrong
        [stream] its compressed data do not decode
        [empty] it holds no picture or sound
       *[structure] a header is missing or impossible
    }
    .hint = Copy or make the file again. If this is what the system gave, leave the file out and record that output as a failure.
media-too-large = the file is larger than the limit of { $limit } MiB for one image or clip
    .hint = Make it smaller or shorter, in the same way for every condition.
image-too-large = the image has { $size } pixels, past the limit of { $millions } million, or { $side } on one side
    .hint = Scale it down, in the same way for every condition: magick FILE -resize "4096x4096>" smaller.png
media-not-read = this is { $format ->
        [aac] AAC or M4A audio, which is not read
        [aiff] AIFF audio, which is not read
        [animation] an animation, and only still images are read
        [avif] an AVIF image, which is not read
        [bmp] a BMP image, which is not read
        [flac] FLAC audio, which is not read
        [gif] a GIF image, which is not read
        [heic] a HEIC image, which is not read
        [html] an HTML page, which could run code and is never shown
        [jxl] a JPEG XL image, which is not read
        [lfs] a Git LFS pointer, which only stands for the real file
        [ogg] Ogg or Opus audio, which is not read
        [pdf] a PDF, which is not read
        [rare-jpeg] a rare kind of JPEG, which browsers do not all show
        [rare-wav] a compressed or rare kind of WAV, which browsers do not all play
        [svg] an SVG drawing, which could run code and is never shown
        [tiff] a TIFF image, which is not read
        [video] a video, WebM or MP4 file, which is not read
       *[unknown] not a PNG, JPEG, WebP, WAV or MP3 file
    }
    .hint = { $format ->
        [aac] { media-convert-audio }
        [aiff] { media-convert-audio }
        [flac] { media-convert-audio }
        [ogg] { media-convert-audio }
        [rare-wav] { media-convert-audio }
        [video] To rate its sound, convert it to WAV: ffmpeg -i FILE -vn clip.wav
        [html] Take a screenshot of it as a PNG. If it is an error page from a download, fetch the file again.
        [svg] Draw it as a PNG: rsvg-convert FILE -o image.png
        [pdf] Draw its first page as a PNG: pdftoppm -png -singlefile FILE image
        [lfs] Fetch that with git lfs pull.
        [unknown] Convert an image to PNG, and audio to WAV.
       *[image] Convert it to PNG: magick "FILE[0]" image.png
    }
media-convert-audio = Convert it to WAV: ffmpeg -i FILE clip.wav

## In a study

media-missing = image or clip { $hash } is referred to, and is not in the study
    .hint = Give the file itself in place of its reference, or restore the study from a backup.
media-edited = image or clip { $hash } does not match its hash, so it was edited
media-misdescribed = image or clip { $hash } is not what its reference says, or still has metadata

## In an import

media-some-image = [image]
media-some-clip = [audio]
media-read = { $count ->
    [one] 1 image or clip was checked, and its metadata and file name taken off.
   *[other] { $count } images or clips were checked, and their metadata and file names taken off.
}
media-folders-left-out = No cell names a file in these folders, so they were left out: { $folders }.
media-files-passed-over = These files among the images or clips were passed over: { $files }.
media-not-found = there is no file “{ $path }” in the table's folder
    .hint = Paths start at the table's folder. In the app, add the folder with the files too. If the cell is not meant as a path, read its column as plain text.
media-outside = “{ $path }” leads out of its folder, so it is not read
    .hint = Copy the files into the table's folder, not as links, and give their paths from there. If the cell is not meant as a path, read its column as plain text.
media-not-fetched = { $address } is an address, and nothing is fetched from a network
    .hint = Download the files into the table's folder, and give their paths. If the address itself is meant, read its column as plain text.
media-not-base64 = an image or a clip is not valid base64, or is cut off
    .hint = A spreadsheet cuts a cell at 32,767 characters. Save the files beside the table, and give their paths.
media-too-many = the images and clips together are larger than the limit of { $limit } MiB
    .hint = Use fewer cases, or smaller files in every condition.
media-case-unlisted = { $table } has no case “{ $case }”
    .hint = Name each file after its case's id, or take it out of the folder.
media-case-without-file = { $folder } has no file for case “{ $case }”
    .hint = Add a file that is named after the case, or take the row out. To record a failure, list the outputs in a table with a “status” column.
media-choose-folder = Choose a folder
media-import-help = { $purpose ->
    [cases] Images and audio: paths in the table, with their folder; or a folder or zip of files named after their cases.
    [labels] Images and audio: paths in the table, with their folder; or a folder or zip of files named after their cases.
   *[outputs] Images and audio: a folder or zip for each condition, with files named after their cases; or paths in a table, with their folder. Add them together or one by one.
}
media-import-as-text = Read messages and paths as plain text
