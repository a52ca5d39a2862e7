//! The results as an SVG bar chart.

use crate::Row;

const LEFT: f64 = 210.0;
const WIDTH: f64 = 860.0;
const BARS: f64 = 440.0;
const ROW: f64 = 44.0;

/// Downstage beside the fastest peer. Each pair of bars has a scale of its own.
pub fn chart(rows: &[Row]) -> String {
    let height = 50.0 + ROW * rows.len() as f64;
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {WIDTH} {height}' width='{WIDTH}' \
         font-family='sans-serif' font-size='13' fill='#1f2328'>\n\
         <rect width='100%' height='100%' fill='#fff'/>\n\
         <text x='12' y='24' font-weight='bold'>Nanoseconds a script a frame, beside the fastest \
         peer. Shorter is better; each pair has its own scale.</text>\n"
    );
    for (index, row) in rows.iter().enumerate() {
        let top = 44.0 + ROW * index as f64;
        let (peer, theirs) = row.fastest_peer();
        let (name, count, ours) = (row.workload.name(), row.count, row.nanos[0]);
        let (x, y) = (LEFT - 10.0, top + 21.0);
        svg += &format!("<text x='{x}' y='{y}' text-anchor='end'>{name}, {count}</text>\n");
        for (y, who, nanos, color) in
            [(top, "Downstage", ours, "#1f6feb"), (top + 17.0, peer, theirs, "#afb8c1")]
        {
            let (length, each) = (BARS * nanos / ours.max(theirs), nanos / f64::from(count));
            svg += &format!(
                "<rect x='{LEFT}' y='{y}' width='{length:.0}' height='15' fill='{color}'/>\
                 <text x='{:.0}' y='{}'>{each:.1} {who}</text>\n",
                LEFT + length + 6.0,
                y + 12.0
            );
        }
    }
    svg + "</svg>\n"
}
