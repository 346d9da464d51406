//! Finding room for the labels of points.

use super::canvas::{LINE_HEIGHT, Point};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    pub fn spanning(a: Point, b: Point, margin: i32) -> Self {
        Self {
            left: a.0.min(b.0) - margin,
            top: a.1.min(b.1) - margin,
            right: a.0.max(b.0) + margin,
            bottom: a.1.max(b.1) + margin,
        }
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    fn contains(&self, other: &Self) -> bool {
        self.left <= other.left
            && other.right <= self.right
            && self.top <= other.top
            && other.bottom <= self.bottom
    }

    pub fn nearest_to(&self, (x, y): Point) -> Point {
        (
            x.clamp(self.left, self.right),
            y.clamp(self.top, self.bottom),
        )
    }

    pub fn distance(&self, point: Point) -> i32 {
        let (x, y) = self.nearest_to(point);
        ((x - point.0).pow(2) + (y - point.1).pow(2)).isqrt()
    }
}

/// For each point and its label's width, a place that covers no point and no other label, or `None`
/// if there is none.
///
/// A place is better the nearer it is, the fewer `lines` it crosses, and the less it seems to
/// belong to another point.
pub(super) fn place(points: &[(Point, i32)], lines: &[Area], within: Area) -> Vec<Option<Area>> {
    let mut taken: Vec<Area> = points
        .iter()
        .map(|&(point, _)| Area::spanning(point, point, 7))
        .collect();
    let mut places = Vec::new();
    for &(point, width) in points {
        let cost = |area: &Area| {
            let distance = area.distance(point);
            let crossings = lines.iter().filter(|line| line.overlaps(area)).count();
            let rivals = points
                .iter()
                .filter(|(other, _)| *other != point && area.distance(*other) <= distance + 4)
                .count();
            distance + 14 * crossings as i32 + 20 * rivals as i32
        };
        let best = possible_places(point, width, within)
            .into_iter()
            .filter(|area| within.contains(area) && !taken.iter().any(|other| other.overlaps(area)))
            .min_by_key(cost);
        taken.extend(best);
        places.push(best);
    }
    places
}

/// Above and below the point at growing distances, and last beside it. The first wins a tie.
fn possible_places((x, y): Point, width: i32, within: Area) -> Vec<Area> {
    let lefts = [
        x + 8,
        x - 8 - width,
        x - width / 2,
        within.left,
        within.right - width,
    ];
    let mut tops = Vec::new();
    for step in 0..10 {
        tops.push(y - LINE_HEIGHT - 3 - 9 * step);
        tops.push(y + 3 + 9 * step);
    }
    tops.push(y - LINE_HEIGHT / 2);

    let mut places = Vec::new();
    for top in tops {
        for left in lefts {
            places.push(Area {
                left,
                top,
                right: left + width,
                bottom: top + LINE_HEIGHT,
            });
        }
    }
    places
}

#[test]
fn labels_of_coinciding_points_do_not_collide() {
    let within = Area::spanning((0, 0), (340, 240), 0);
    let areas: Vec<Area> = place(&[((170, 120), 150); 6], &[], within)
        .into_iter()
        .flatten()
        .collect();
    assert_eq!(areas.len(), 6);
    for (index, area) in areas.iter().enumerate() {
        assert!(within.contains(area) && !areas[..index].iter().any(|other| other.overlaps(area)));
    }
    assert_eq!(place(&[((170, 120), 400)], &[], within), [None]);
}
