### Dealing packets, replacing raters and adjudicating. The rater's page does without these.

adjudicator-is-party = { $name } rated the disputed items, and nobody adjudicates their own dispute
    .hint = Name somebody who did not rate them.
adjudicator-was-party = { $rater } was given one item both to rate and to adjudicate
packets-open = { $count ->
    [one] a packet is
   *[other] { $count } packets are
} still open
    .hint = Add the returns, reassign the open items, or state why you evaluate without them.
    .command = sealbook study add ratings DIR RETURN, or --missing REASON
note-own-disputes = Disputed items that { $name } rated, and so cannot adjudicate: { $count }.
note-nothing-to-take-over = The packet is closed. Nothing in it needs another rater, so no new packet was made.
unblinding-wording = The words that raters see, such as the question and its instructions, name these conditions or their models: { $conditions }.
finding-identical = Pairs of identical outputs, which count as ties and go to no rater: { $count }.
agreement-favourite = The system chosen more often
agreement-other-system = The other system
raters-numbered = Rater { $number }
raters-read = { $count ->
    [one] 1 rater:
   *[other] { $count } raters:
}
raters-rule = Commas and line breaks separate names. Put a name that has a comma in quotes: "Kim, Minji".
raters-no-overlap = No case gets two raters, so their agreement can never be computed.
adjudication-held = They are all in an adjudicator's packet. To give them to somebody else, reassign that packet.
adjudication-issue-text = The disputes go to those named here, but none to somebody who rated the item. You can reassign them later.
adjudication-own-text = The disputes go into a packet of your own, but for items that you rated. The results will say that you had access to the vault. You can reassign them later.
rating-take-over = Hand the items over
