### What questions show of conversations, images and clips, as the researcher sees it.

## The question

question-shows-nothing = the question shows no part of the output
    .hint = Show at least one part, such as the answer.
question-parts = Of a conversation, they see
question-fields = And these named fields (optional)
question-fields-help = Separated by commas, such as the passages that a system retrieved.
shown-part = { $part ->
    [answer] Final answer
    [turns] Earlier turns
    [tools] Tool calls and results
    [reasoning] Reasoning
   *[system] System prompts
}
shown-parts = { $passages } (of a conversation: { $parts })

## Warnings

unblinding-clue = { $kind ->
    [tool] The use of the tool “{ $name }”
    [format] The files' format
    [dimensions] The images' size in pixels
    [duration] The clips' duration
    [bytes] The files' size
   *[length] Length
} alone tells { $pairs }{ $count ->
    [one] .
   *[other] {" "}({ $count } pairs in all).
} A rater who notices is no longer blind.
unblinding-more = Further tools whose use tells conditions apart: { $count }.
unblinding-absent-fields = The question is to show fields that no output or input has, so raters will not see them: { $fields }.

## Templates

template-name = { $template ->
    [listening_mos] Listening test (MOS)
    [listening_ab] Listening test (A/B)
   *[image_preference] Image preference
}
template-lead = { $template ->
    [listening_mos] You have clips from two or more voices. Listeners score each from 1 to 5, and you get the mean opinion scores.
    [listening_ab] You have clips from two or more voices. Listeners hear two at a time and pick the more natural.
   *[image_preference] You have images from two or more generators. Raters see two side by side and pick the better.
}
template-start = Choose the folders
template-listening-title = Listening test
template-images-title = Rating of images
template-media-question = { $template ->
    [listening_mos] How natural does this clip sound?
    [listening_ab] Which clip sounds more natural?
    [image_quality] How good is this image?
   *[image_preference] Which image is better?
}
template-listening-instructions = Use headphones in a quiet room, and keep the volume the same throughout.
template-opinion = { $score } { $score ->
    [5] Excellent
    [4] Good
    [3] Fair
    [2] Poor
   *[1] Bad
}

## Reports

examples-title = Examples
examples-text = These cases were chosen by rule: those on which { $candidate } differs most from the baseline on { $metric }, in each direction. Each shows its first output, without system prompts or reasoning.
examples-case = Case { $case }: { $change ->
    [fixed] the largest gain
    [broken] the largest loss
    [higher] the largest rise
    [lower] the largest fall
   *[same] no difference
}
examples-side = { $name } (score { $score })
