//! Turns an adapter's replies into one verdict per operation.

use super::cases::{AnsweredCase, Case, Category, Suite};
use super::diagnose::diagnose;
use super::known::Known;
use super::operations::Operation;
use super::protocol::Reply;
use super::wording::{and_more, answer_text, arguments, count_if_any, mismatch, present, share};
use crate::text::counted;
use crate::value::Value;
use crate::verdict::{Failure, FailureKind, Next, Verdict};

pub struct Examination<'a> {
    pub suite: &'a Suite,
    /// One for each case.
    pub replies: &'a [Reply],
    pub known: &'a Known,
    /// Whether a wrong answer to a trap fails.
    pub strict: bool,
}

fn is_wrong(&(case, got): &AnsweredCase) -> bool {
    case.category != Category::Convention && case.matched(got).is_none()
}

fn of_category<'a>(answers: &[AnsweredCase<'a>], category: Category) -> Vec<AnsweredCase<'a>> {
    answers.iter().copied().filter(|(case, _)| case.category == category).collect()
}

impl<'a> Examination<'a> {
    pub fn verdicts(&self) -> Vec<Verdict> {
        self.suite.operations().map(|operation| self.verdict(operation)).collect()
    }

    /// The names of the cases that would fail without `--known`, in the format of that option's file.
    pub fn failing_cases(&self) -> String {
        Known::text(self.suite, self.failing().map(Case::full_name))
    }

    /// Whether something fails, but nothing that the first suite asks.
    pub fn fails_only_later_suites(&self) -> bool {
        let failing = self.failing().filter(|case| !self.known.accepts(case));
        failing.map(|case| case.suite).min().is_some_and(|suite| suite > Suite::FIRST)
    }

    fn failing(&self) -> impl Iterator<Item = &'a Case> {
        let answers = self.suite.operations().flat_map(|operation| self.answers(operation));
        answers.filter(|answer| is_wrong(answer) && self.can_fail(answer.0)).map(|(case, _)| case)
    }

    fn can_fail(&self, case: &Case) -> bool {
        self.strict || case.category == Category::Ordinary
    }

    fn replies(&self, operation: &Operation) -> impl Iterator<Item = (&'a Case, &'a Reply)> {
        let all = self.suite.cases.iter().zip(self.replies);
        all.filter(|(case, _)| case.operation.name == operation.name)
    }

    fn answers(&self, operation: &Operation) -> impl Iterator<Item = AnsweredCase<'a>> {
        self.replies(operation).filter_map(|(case, reply)| match reply {
            Reply::Answer(got) => Some((case, got)),
            _ => None,
        })
    }

    fn verdict(&self, operation: &Operation) -> Verdict {
        let answers: Vec<_> = self.answers(operation).collect();
        let ordinary = of_category(&answers, Category::Ordinary);
        let unsupported = self.replies(operation).filter(|it| *it.1 == Reply::Unsupported).count();
        let mut verdict = Verdict {
            id: operation.name.to_owned(),
            title: format!("({})", operation.signature()),
            headline: headline(&answers, unsupported),
            failures: self.unusable_replies(operation),
            ..Verdict::default()
        };
        let wrong = answers.iter().copied().filter(is_wrong);
        let (accepted, wrong): (Vec<_>, Vec<_>) = wrong.partition(|it| self.known.accepts(it.0));
        let failing: Vec<_> = wrong.iter().filter(|(case, _)| self.can_fail(case)).collect();
        verdict.failures.extend(failing.iter().map(|answer| mismatch(answer)));
        verdict.next = failing.first().map(|(case, _)| {
            let command = format!("eval {} {}", operation.name, arguments(case));
            Next::new("see the lab's answer to the first failing case", command)
        });
        if ordinary.iter().any(is_wrong) {
            verdict.details.extend(diagnose(&ordinary).map(|words| format!("diagnosis: {words}")));
        }
        // With ordinary answers wrong, the traps' explanations would point at the wrong cause.
        if of_category(&wrong, Category::Ordinary).is_empty() {
            verdict.details.extend(self.trap_lines(&wrong));
            verdict.details.extend(self.convention_lines(&answers));
        }
        verdict.details.extend(self.known_lines(operation, &accepted));
        if ordinary.is_empty() && verdict.failures.is_empty() {
            let which = if answers.is_empty() { "" } else { " on every ordinary case" };
            verdict.skip_reason = Some(format!("unsupported{which}"));
        }
        verdict
    }

    /// One failure for the missing replies and one for the malformed ones. `--known` accepts neither.
    fn unusable_replies(&self, operation: &Operation) -> Vec<Failure> {
        let describe = |missing: bool| {
            let mut found = self.replies(operation).filter_map(|(case, reply)| match reply {
                Reply::Missing if missing => Some((case, "missing")),
                Reply::Malformed(problem) if !missing => Some((case, problem.as_str())),
                _ => None,
            });
            let (case, problem) = found.next()?;
            Some(Failure::message(
                FailureKind::Reply,
                case.full_name(),
                format!("{problem}{}", and_more(found.count())),
            ))
        };
        [false, true].into_iter().filter_map(describe).collect()
    }

    fn trap_lines(&self, wrong: &[AnsweredCase]) -> Vec<String> {
        let mut lines = Vec::new();
        for same_topic in by_topic(wrong) {
            let case = same_topic[0].0;
            if !self.strict {
                lines.extend(same_topic.iter().map(|answer| mismatch(answer).to_string()));
            }
            lines.push(format!("why it matters: {}", self.suite.topic_of(case)));
        }
        lines
    }

    fn convention_lines(&self, answers: &[AnsweredCase]) -> Vec<String> {
        let conventions = of_category(answers, Category::Convention);
        let describe = |same_topic: &[AnsweredCase]| {
            let choices: Vec<_> = same_topic.iter().map(convention_text).collect();
            let subject = self.suite.topic_of(same_topic[0].0);
            if choices.iter().all(|choice| *choice == choices[0]) {
                return format!("convention: {subject} {}", choices[0]);
            }
            let each = same_topic
                .iter()
                .zip(choices)
                .map(|((case, _), it)| format!("{it} ({})", case.name));
            format!("convention: {subject} {}", each.collect::<Vec<_>>().join(", "))
        };
        by_topic(&conventions).iter().map(Vec::as_slice).map(describe).collect()
    }

    fn known_lines(&self, operation: &Operation, accepted: &[AnsweredCase]) -> Vec<String> {
        let stale = |name: &str, now: &str| format!("known: {name} {now}; remove it from the list");
        let mut lines = Vec::new();
        if let Some((first, _)) = accepted.first() {
            let count = counted(accepted.len(), "wrong answer");
            lines.push(format!(
                "known: {count} accepted: {}{}",
                first.full_name(),
                and_more(accepted.len() - 1)
            ));
        } else if self.known.lists(operation.name) && self.answers(operation).next().is_some() {
            lines.push(stale(operation.name, "now passes"));
        }
        for (case, reply) in
            self.replies(operation).filter(|it| self.known.lists(&it.0.full_name()))
        {
            match reply {
                Reply::Answer(got) if !is_wrong(&(case, got)) => {
                    lines.push(stale(&case.full_name(), "now passes"))
                }
                Reply::Unsupported => lines.push(stale(&case.full_name(), "is now unsupported")),
                _ => {}
            }
        }
        lines
    }
}

/// The answers about each topic, in the order in which the topics first come up.
fn by_topic<'a>(answers: &[AnsweredCase<'a>]) -> Vec<Vec<AnsweredCase<'a>>> {
    let mut sorted = answers.to_vec();
    sorted.sort_by_key(|(case, _)| answers.iter().position(|it| it.0.topic == case.topic));
    sorted.chunk_by(|a, b| a.0.topic == b.0.topic).map(<[_]>::to_vec).collect()
}

fn headline(answers: &[AnsweredCase], unsupported: usize) -> Vec<(String, Value)> {
    let share = |among: &[AnsweredCase], holds: &dyn Fn(&AnsweredCase) -> bool| {
        share(among.iter().filter(|answer| holds(answer)).count(), among.len())
    };
    let ordinary = of_category(answers, Category::Ordinary);
    let worst = ordinary.iter().map(|(case, got)| case.ulps(got)).reduce(f64::max);
    present([
        ("ordinary", share(&ordinary, &|answer| !is_wrong(answer))),
        ("traps", share(&of_category(answers, Category::Trap), &|answer| !is_wrong(answer))),
        ("max_ulps", worst.map(|ulps| Value::number((ulps * 10.0).ceil() / 10.0))),
        ("identical", share(answers, &|(case, got)| case.is_identical(got))),
        ("unsupported", count_if_any(unsupported)),
    ])
}

/// A convention's answer in words.
fn convention_text(&(case, got): &AnsweredCase) -> String {
    match case.matched(got) {
        Some(index) => case.says[index].clone(),
        None if got.iter().flatten().any(|number| number.is_nan()) => "gives NaN".to_owned(),
        None => format!("gives {}", answer_text(got)),
    }
}
