//! What the name of a metric says about it.

use crate::direction::Direction;
use crate::names::roles::words;

/// Whether a metric's name says that it measures money, time or text that was spent.
///
/// Such a metric has no scale, even when all its scores lie from 0 to 1. Results recorded under
/// method 2 therefore depend on this function and its lists: a name that changes sides needs a new
/// method version.
pub fn is_cost_like(name: &str) -> bool {
    let words = words(name);
    if is_plain_cost(&words) {
        return true;
    }
    // `judge_latency_ms` is a cost. `token_f1`, `cost_savings` and `within_length` are not.
    let last = words
        .iter()
        .rev()
        .find(|word| !is_listed(COST_DETAILS, word));
    let is_a_test = words.iter().any(|word| is_listed(TESTS, word));
    let is_a_speed = words.iter().any(|word| word == "per")
        && words.last().is_some_and(|word| is_listed(TIMES, word));
    last.is_some_and(|word| is_spent(word)) && !is_a_test && !is_a_speed
}

/// The direction of a metric whose whole name the field agrees on. A part of a name settles
/// nothing: `error_recovery` is no error, and `risk_score` no score.
pub fn agreed_direction(name: &str) -> Option<Direction> {
    // lm-evaluation-harness puts its filter after a comma.
    let words = words(unwrapped(name.split(',').next().unwrap_or(name)));
    if is_plain_cost(&words) {
        return Some(Direction::Minimize);
    }
    let is_telling = |word: &&String| !is_listed(AGGREGATES, word) && word.parse::<u32>().is_err();
    let whole: String = words
        .iter()
        .filter(is_telling)
        .map(String::as_str)
        .collect();
    let stem = ["score", "rate", "점수"]
        .into_iter()
        .find_map(|ending| whole.strip_suffix(ending));
    for name in [Some(whole.as_str()), stem].into_iter().flatten() {
        if is_listed(HIGHER, name) {
            return Some(Direction::Maximize);
        }
        if is_listed(LOWER, name) {
            return Some(Direction::Minimize);
        }
    }
    None
}

/// Without what tools put around a metric's name, as in `feedback.correctness`,
/// `correctness/value` and `toxicity/v1/score`.
fn unwrapped(name: &str) -> &str {
    let name = match name.split_once('.') {
        Some((parent, own)) if is_listed("feedback scores metrics", parent) => own,
        _ => name,
    };
    ["/value", "/v1/score"]
        .into_iter()
        .find_map(|ending| name.strip_suffix(ending))
        .unwrap_or(name)
}

const HIGHER: &str = "accuracy acc accnorm balancedaccuracy top1 top5 top1accuracy top5accuracy \
    score correct iscorrect correctness exactmatch em exact match f1 tokenf1 macrof1 microf1 \
    f1macro f1micro precision recall precisionat recallat auc auroc rocauc mcc map mrr ndcg \
    ndcgat hit iou dice bleu sacrebleu chrf meteor comet bleurt bertscore rouge rouge1 rouge2 \
    rougel rougelsum pass passed passat success solved resolved win reward quality faithfulness \
    groundedness relevance relevancy answerrelevance answerrelevancy answercorrectness \
    factualcorrectness answersimilarity semanticsimilarity relevancetoquery \
    contextprecision contextrecall helpfulness harmlessness coherence fluency loglikelihood \
    throughput tokenspersecond tokenspersec tokenspers requestspersecond 정확도 정답률 점수 \
    정밀도 재현율 승률 성공률 통과율 품질";

const LOWER: &str = "error errors loss failure failures wer cer ter worderror charactererror \
    perplexity ppl wordperplexity byteperplexity bitsperbyte nll logloss crossentropy mse rmse \
    mae mape brier ece fid editdistance toxicity hallucinationrate 오류 오류율 오답률 실패율 \
    손실 환각률 독성";

const AGGREGATES: &str = "mean avg average median pct percent 평균";

const SPENT: &str = "cost costs price spend usd dollars latency duration time runtime elapsed \
    walltime ttft tokens token length chars 비용 지연 지연시간 시간 응답시간 소요시간 처리시간 \
    토큰 토큰수 길이";

const TIMES: &str = "seconds second secs sec s milliseconds millis ms minutes minute hours hour";

/// Units and summaries, which follow a cost.
const COST_DETAILS: &str = "mean avg average median total sum max p50 p90 p95 p99 count used \
    usage taken spent in s sec secs ms eur krw cents 수 초";

/// What a cost is of.
const COST_SUBJECTS: &str = "input output prompt completion response reply answer reasoning \
    generation inference execution processing eval run wall clock api request query call example \
    sample case task num n per to first e2e 입력 출력 응답 처리 소요 총 평균";

/// Words that make a cost's name a question with a yes or a no.
const TESTS: &str = "is on within under correct valid right ok meets saved";

fn is_plain_cost(words: &[String]) -> bool {
    // What follows `per` is not what was spent: `tokens_per_second` is a speed.
    let per = words
        .iter()
        .position(|word| word == "per")
        .unwrap_or(words.len());
    let is_part = |word: &String| {
        is_spent(word) || is_listed(COST_DETAILS, word) || is_listed(COST_SUBJECTS, word)
    };
    words[..per].iter().any(|word| is_spent(word))
        && words.iter().all(is_part)
        && !words[per..]
            .iter()
            .any(|word| is_listed(TIMES, word) || is_listed("usd dollars cost", word))
}

fn is_spent(word: &str) -> bool {
    is_listed(SPENT, word) || is_listed("seconds secs milliseconds millis ms minutes", word)
}

pub(crate) fn is_listed(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_name_gives_a_direction() {
        let higher = "accuracy score F1 faithfulness tokens_per_second pass@1 ROUGE-L win_rate \
            f1_score exact_match,strict-match meanAccuracy 정확도 feedback.correctness \
            answer_correctness/v1/score correctness/value";
        for name in higher.split_whitespace() {
            assert_eq!(agreed_direction(name), Some(Direction::Maximize), "{name}");
        }
        let lower = "WER perplexity toxicity toxicity_score response_time_ms hallucination_rate \
            error_rate 오류율 costUSD output_tokens time_per_example time_to_first_token \
            latency_p95 seconds 응답_시간";
        for name in lower.split_whitespace() {
            assert_eq!(agreed_direction(name), Some(Direction::Minimize), "{name}");
        }
        let unknown = "confidence risk_score error_recovery no_error cost_savings refusal_rate \
            hallucination length_ok on_time rate rank m1 tokens_per_usd feedback.risk \
            ari_grade_level/v1/score";
        for name in unknown.split_whitespace() {
            assert_eq!(agreed_direction(name), None, "{name}");
        }
    }

    #[test]
    fn costs_and_times_are_told_from_scores_that_mention_them() {
        let costs = "cost cost_usd latency response_time_ms execution_time judge_latency_ms \
            baseline_length token_count cost_per_query seconds 비용";
        for name in costs.split_whitespace() {
            assert!(is_cost_like(name), "{name}");
        }
        let others = "token_f1 token_accuracy cost_savings tokens_per_second words_per_ms \
            within_length on_time time_awareness accuracy s";
        for name in others.split_whitespace() {
            assert!(!is_cost_like(name), "{name}");
        }
    }
}
