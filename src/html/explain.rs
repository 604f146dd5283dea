//! `explain` as a page: the execution graph, why it happens, and the machine one move at a time.

use maud::{Markup, html};

use super::graph::graph;
use crate::explain::{Explanation, Frame, Telling, text};
use crate::source::printable;

pub const STYLE: &str = include_str!("explain.css");
const SCRIPT: &str = include_str!("explain.js");

pub fn page(explanation: &Explanation, input: &str) -> String {
    let title = printable(&format!("{}: {}", explanation.test, explanation.headline));
    let setting = super::setting(input, explanation.strategy, &explanation.library, &explanation.warning);
    super::page(&title, STYLE, html! { (setting) section.explanation { (panel(explanation)) } }, SCRIPT)
}

pub fn panel(explanation: &Explanation) -> Markup {
    html! {
        div.story.wide[explanation.threads.len() > 2] {
            @if let Some(history) = &explanation.calls { (super::table(&history.table())) }
            @if !explanation.steps.is_empty() { (graph(explanation)) }
            @if let Some(note) = text::folding(explanation) { p.faint { (note) } }
            @if !explanation.cycle.is_empty() {
                ol.edges { @for edge in &explanation.cycle {
                    li { b { (edge.from) " → " (edge.to) } " " span.strong { (edge.rule) } @if !edge.reason.is_empty() { ": " (printable(&edge.reason)) } }
                } }
            }
            @for ending in &explanation.endings { p.bad { (printable(ending)) } }
            @for reason in &explanation.reasons { p { (printable(reason)) } }
            @if let Some(title) = text::remedies_title(explanation) {
                h3 { (title) }
                ul { @for remedy in &explanation.remedies {
                    li { (printable(&remedy.text)) ul { @for change in &remedy.changes { li { (printable(change)) } } } }
                } }
            }
        }
        @if explanation.machine.is_some() || explanation.actions.is_some() {
            div.views {
                @match &explanation.machine {
                    Some(Telling::Steps(frames)) => (machine(frames)),
                    Some(Telling::Refusal(refusal)) => { h3 { "The machine" } p.warn { (printable(refusal)) } },
                    None => {},
                }
                @if let Some(told) = &explanation.actions {
                    details open[explanation.machine.is_none()] {
                        summary { "As actions on main memory and working memories" }
                        @match told {
                            Telling::Steps(actions) => (super::table(&text::actions(explanation, actions))),
                            Telling::Refusal(refusal) => p.warn { (printable(refusal)) },
                        }
                    }
                }
            }
        }
    }
}

fn machine(frames: &[Frame]) -> Markup {
    html! {
        div.machine {
            div.controls {
                h3 { "The machine" }
                button data-move="-1" aria-label="Previous move" { "←" }
                button data-move="1" aria-label="Next move" { "→" }
                span.faint { "or the arrow keys" }
            }
            div aria-live="polite" { @for (number, shown) in frames.iter().enumerate() {
                div.frame data-step=[shown.step] hidden[number > 0] {
                    p.narration { b { (number) "/" (frames.len() - 1) } " " (printable(&shown.text)) }
                    (frame(shown))
                }
            } }
        }
    }
}

fn frame(frame: &Frame) -> Markup {
    let entries = |entries: &[String]| html! { dd { @for entry in entries { span.entry { (printable(entry)) } } } };
    html! {
        div.cores { @for core in &frame.cores {
            dl.core.moving[core.is_moving] {
                dt.name { (printable(&core.thread)) }
                dt { "store buffer" } (entries(&core.store_buffer))
                dt { "cache" }
                dd { @for ((name, _), line) in frame.memory.iter().zip(&core.cache) {
                    @let state = format!("{:?}", line.state);
                    div.line.stale[line.is_stale] data-state=(state) {
                        span { (printable(name)) @if let Some(value) = &line.value { " = " (printable(value)) } }
                        i { (state) @if line.is_stale { ", stale" } }
                    }
                } }
                dt { "invalidate queue" } (entries(&core.invalidate_queue))
            }
        } }
        dl.bus {
            dt { "bus" }
            dd { @for message in &frame.bus { div { (printable(message)) } } }
            dt { "memory" }
            dd { @for (name, value) in &frame.memory { span.cell { (printable(name)) " = " (printable(value)) } } }
        }
    }
}
