//! An execution as a graph in SVG: a column for each thread, in program order.

use maud::{Markup, html};
use unicode_width::UnicodeWidthStr;

use crate::explain::text::{self, shortened};
use crate::explain::{Explanation, Reads, Step};

/// The widths of a character of the two sizes in `explain.css`.
const LARGE: f32 = 8.5;
const SMALL: f32 = 7.3;
const LINE: f32 = 17.0;
const PADDING: f32 = 8.0;
const ROW_GAP: f32 = 30.0;
const MARGIN: f32 = 26.0;
const HEADER: f32 = 44.0;
const LONGEST_TEXT: usize = 56;
/// Of a line of the source, which is there only to find the place by.
const LONGEST_SOURCE: usize = 28;
/// A graph that is wider than its room scrolls, and stays readable.
const SMALLEST_SCALE: f32 = 0.72;
/// Between two columns, an arrow runs at least this far from a box.
const CLEARANCE: f32 = 14.0;
/// In a longer execution, arrows to the stores that overwrite would hide the rest.
const MOST_STEPS_WITH_OVERWRITES: usize = 12;

type Point = (f32, f32);

#[derive(Clone, Copy, Default)]
struct Node {
    left: f32,
    top: f32,
    width: f32,
    height: f32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sort {
    Order,
    Reads,
    Overwritten,
    Reordered,
    Cycle,
}

impl Sort {
    const ALL: [Sort; 5] = [Sort::Order, Sort::Reads, Sort::Overwritten, Sort::Reordered, Sort::Cycle];

    fn class(self) -> &'static str {
        ["order", "reads", "overwritten", "reordered", "cycle"][self as usize]
    }

    fn meaning(self) -> &'static str {
        ["program order", "is seen by", "is before the store", "passes", "must come before"][self as usize]
    }
}

/// Between two steps, by number.
struct Arrow {
    from: usize,
    to: usize,
    sort: Sort,
    label: Option<&'static str>,
}

pub fn graph(explanation: &Explanation) -> Markup {
    let (nodes, arrows) = (layout(explanation), arrows(explanation));
    let width = nodes.iter().map(|node| node.left + node.width).fold(0.0, f32::max) + MARGIN;
    let height = nodes.iter().map(|node| node.top + node.height).fold(0.0, f32::max) + ROW_GAP / 2.0;
    let node_of = |thread: usize| {
        explanation.steps.iter().position(|step| step.thread == thread).map_or_else(Node::default, |place| nodes[place])
    };
    let drawn: Vec<(Markup, Markup)> = arrows.iter().map(|arrow| draw(arrow, &nodes, &explanation.steps)).collect();
    html! {
        div.scroll {
            svg.graph viewBox=(format!("0 0 {width:.0} {height:.0}")) role="img" aria-label="The execution graph"
                style=(format!("min-width:{:.0}px;max-width:{:.1}em", width * SMALLEST_SCALE, width / 13.0)) {
                @for (thread, name) in explanation.threads.iter().enumerate() {
                    text.thread x=(node_of(thread).left + PADDING) y=(LINE) { (shortened(name, LONGEST_TEXT)) }
                }
                @for (line, _) in &drawn { (line) }
                @for (step, &node) in explanation.steps.iter().zip(&nodes) { (boxed(step, node)) }
                @for (_, label) in &drawn { (label) }
            }
        }
        p.legend {
            @for sort in Sort::ALL.into_iter().filter(|&sort| arrows.iter().any(|arrow| arrow.sort == sort)) {
                span { i class=(sort.class()) {} (sort.meaning()) }
            }
        }
    }
}

/// The lines of a step's box, each with its class.
fn lines(step: &Step) -> Vec<(&'static str, String)> {
    let source = Some(text::source(step, LONGEST_SOURCE)).filter(|source| !step.is_barrier && !source.is_empty());
    let initial = if step.reads == Some(Reads::Initial) { " (initial)" } else { "" };
    let action =
        format!("{}. {}{initial}", step.number, shortened(step.action.trim_start_matches("── "), LONGEST_TEXT));
    let gap = (step.folded > 0).then(|| format!("{} before this", text::gap(step.folded)));
    let call = step.call.as_ref().map(|call| shortened(call, LONGEST_TEXT));
    [("gap", gap), ("thread", call), ("source", source), ("action", Some(action)), ("mark", step.mark.clone())]
        .into_iter()
        .filter_map(|(class, text)| Some((class, text?)))
        .collect()
}

fn boxed(step: &Step, Node { left, top, width, height }: Node) -> Markup {
    html! {
        g.step.marked[step.mark.is_some()].barrier[step.is_barrier] data-step=(step.number) {
            rect x=(left) y=(top) width=(width) height=(height) rx="6" {}
            @for (row, (class, text)) in (1u8..).zip(lines(step)) {
                text class=(class) x=(left + PADDING) y=(top + f32::from(row) * LINE) { (text) }
            }
        }
    }
}

/// The step before this one in its thread's program order.
fn previous<'a>(steps: &'a [Step], step: &Step) -> Option<&'a Step> {
    steps.iter().filter(|other| other.thread == step.thread && other.index < step.index).max_by_key(|other| other.index)
}

fn layout(explanation: &Explanation) -> Vec<Node> {
    let steps = &explanation.steps;
    // Where threads only take turns, a load is drawn below its store.
    let is_timeline = explanation.cycle.is_empty()
        && steps.iter().all(|step| previous(steps, step).is_none_or(|other| other.number < step.number));
    let above = |step: &Step| {
        let read = if let Some(Reads::Step(store) | Reads::After(store)) = step.reads {
            Some(store).filter(|&store| is_timeline && store < step.number)
        } else {
            None
        };
        [previous(steps, step).map(|other| other.number), step.follows, read]
            .into_iter()
            .flatten()
            .collect::<Vec<usize>>()
    };
    let (above, mut rows): (Vec<Vec<usize>>, _) = (steps.iter().map(above).collect(), vec![0; steps.len()]);
    for _ in steps {
        let (before, mut floor) = (rows.clone(), 0);
        for place in 0..steps.len() {
            // What is left out may order any two steps, so those after it start a new row.
            if is_timeline && steps[place].folded > 0 {
                floor = rows[..place].iter().max().map_or(0, |lowest| lowest + 1);
            }
            rows[place] = above[place].iter().map(|number| rows[number - 1] + 1).fold(floor, usize::max);
        }
        if rows == before {
            break;
        }
    }
    let (mut widths, mut heights) =
        (vec![0.0_f32; explanation.threads.len()], vec![0.0_f32; rows.iter().max().map_or(0, |last| last + 1)]);
    let height = |step: &Step| lines(step).len() as f32 * LINE + PADDING;
    for (step, &row) in steps.iter().zip(&rows) {
        let texts = lines(step)
            .into_iter()
            .map(|(class, text)| text.width() as f32 * if class == "action" { LARGE } else { SMALL });
        let name = shortened(&explanation.threads[step.thread], LONGEST_TEXT).width() as f32 * LARGE;
        widths[step.thread] = texts.fold(widths[step.thread].max(name), f32::max).ceil();
        heights[row] = heights[row].max(height(step));
    }
    let crossings = explanation.cycle.iter().filter(|edge| steps[edge.from - 1].thread != steps[edge.to - 1].thread);
    let longest_label = crossings.map(|edge| edge.rule.len()).max().unwrap_or(0);
    let gap = 2.0 * PADDING + (longest_label as f32 * SMALL + MARGIN).max(56.0).round();
    let node = |(step, &row): (&Step, &usize)| Node {
        left: MARGIN + widths[..step.thread].iter().map(|width| width + gap).sum::<f32>(),
        top: HEADER + heights[..row].iter().map(|height| height + ROW_GAP).sum::<f32>(),
        width: widths[step.thread] + 2.0 * PADDING,
        height: height(step),
    };
    steps.iter().zip(&rows).map(node).collect()
}

fn arrows(explanation: &Explanation) -> Vec<Arrow> {
    let Explanation { steps, cycle, reordered, .. } = explanation;
    let arrow = |from: usize, to: usize, sort: Sort| Arrow { from, to, sort, label: None };
    let mut arrows = Vec::new();
    for step in steps {
        let before = previous(steps, step).map(|other| other.number).into_iter().chain(step.follows);
        let is_covered = |&other: &usize| {
            let mut own = cycle.iter().filter(|edge| steps[edge.from - 1].thread == steps[edge.to - 1].thread);
            own.any(|edge| edge.from <= other && other < step.number && step.number <= edge.to)
        };
        arrows.extend(before.filter(|other| !is_covered(other)).map(|other| arrow(other, step.number, Sort::Order)));
        if let (Some(Reads::Step(store) | Reads::After(store)), true) = (step.reads, cycle.is_empty()) {
            arrows.push(arrow(store, step.number, Sort::Reads));
        }
        let overwriter = step.overwritten_by.filter(|_| cycle.is_empty() && steps.len() <= MOST_STEPS_WITH_OVERWRITES);
        arrows.extend(overwriter.map(|store| arrow(step.number, store, Sort::Overwritten)));
    }
    arrows.extend(reordered.iter().map(|&(first, second)| arrow(second, first, Sort::Reordered)));
    arrows.extend(cycle.iter().map(|edge| Arrow { label: Some(edge.rule), ..arrow(edge.from, edge.to, Sort::Cycle) }));
    arrows
}

/// An arrow's line, and its label.
fn draw(arrow: &Arrow, nodes: &[Node], steps: &[Step]) -> (Markup, Markup) {
    let (from, to) = (nodes[arrow.from - 1], nodes[arrow.to - 1]);
    let columns = steps[arrow.from - 1].thread.abs_diff(steps[arrow.to - 1].thread);
    let middle = |node: Node| node.top + node.height / 2.0;
    let is_passed = |node: &Node| node.left == from.left && from.top < node.top && node.top < to.top;
    let is_downward = columns == 0
        && from.top < to.top
        && matches!(arrow.sort, Sort::Order | Sort::Cycle)
        && !nodes.iter().any(is_passed);
    // Arrows in opposite directions keep apart.
    let (out, into, sign) = if from.left < to.left {
        (from.left + from.width, to.left, 1.0)
    } else {
        (from.left, to.left + to.width, -1.0)
    };
    let [start, first, second, end]: [Point; 4] = if is_downward {
        let (start, end) = ((from.left + 3.0 * PADDING, from.top + from.height), (to.left + 3.0 * PADDING, to.top));
        [start, start, start, end]
    } else if columns == 0 {
        let (side, bulge) =
            if arrow.sort == Sort::Reads { (from.left + from.width, MARGIN) } else { (from.left, -MARGIN) };
        [(side, middle(from)), (side + bulge, middle(from)), (side + bulge, middle(to)), (side, middle(to))]
    } else {
        let (start, end) = ((out, middle(from) - 5.0 * sign), (into, middle(to) - 5.0 * sign));
        let reach = if columns > 1 { CLEARANCE + 5.0 * (arrow.from % 4) as f32 } else { 30.0 } * sign;
        [start, (out + reach, start.1), (into - reach, end.1), end]
    };
    let angle = (end.1 - second.1).atan2(end.0 - second.0).to_degrees();
    let point = |(x, y): Point| format!("{x:.0},{y:.0}");
    let path = if columns > 1 {
        // It crosses the columns between in the gap above its target's row, where no box is.
        let lane = to.top - ROW_GAP / 2.0 + 3.0 * (arrow.sort as u8 as f32 - 2.0);
        format!("M{} H{:.0} V{lane:.0} H{:.0} V{:.0} H{:.0}", point(start), first.0, second.0, end.1, end.0)
    } else {
        format!("M{} C{} {} {}", point(start), point(first), point(second), point(end))
    };
    let line = html! {
        g class=(format!("arrow {}", arrow.sort.class())) {
            path d=(path) {}
            polygon points="0,0 -9,-4.5 -9,4.5" transform=(format!("translate({}) rotate({angle:.0})", point(end))) {}
        }
    };
    // A label sits by its arrow's start, on the side that the arrow turns away from.
    let (x, y, anchor) = match (columns, end.0 > start.0, end.1 < start.1 - LINE) {
        _ if is_downward => (start.0 + PADDING, start.1 + LINE + 2.0, "start"),
        (0, ..) => (start.0 + 5.0 * PADDING, from.top - 4.0, "start"),
        (_, is_rightward, rises) => {
            let (inset, anchor) = if is_rightward { (4.0, "start") } else { (-4.0, "end") };
            (start.0 + inset, start.1 + if rises { LINE - inset / 2.0 } else { -PADDING - inset / 2.0 }, anchor)
        }
    };
    (
        line,
        html! { @if let Some(label) = arrow.label { text.label x=(x.round()) y=(y.round()) text-anchor=(anchor) { (label) } } },
    )
}
