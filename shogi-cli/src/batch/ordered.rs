//! A parallel map over a stream that keeps its order.

use std::collections::VecDeque;
use std::sync::mpsc;

use crate::failure::Failure;

/// How many items each thread may have waiting, to even out their unequal sizes.
const ITEMS_PER_JOB: usize = 8;
/// No further item is drawn while those under way weigh this much.
const MAX_WEIGHT: u64 = 4 << 20;

/// Gives `take` the result of `work` on each item, until it fails. Each item comes with its weight.
///
/// Items are drawn, and results taken, on the calling thread. With one job, so is the work done.
pub fn map<I: Send, O: Send>(
    jobs: usize,
    items: impl Iterator<Item = (u64, I)>,
    work: impl Fn(I) -> O + Sync,
    mut take: impl FnMut(O) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut items = items.fuse();
    let pool = (jobs > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(jobs).build());
    let Some(Ok(pool)) = pool else { return items.try_for_each(|(_, item)| take(work(item))) };
    let work = &work;
    pool.in_place_scope_fifo(|scope| {
        let mut waiting = VecDeque::new();
        let mut total_weight = 0;
        loop {
            while waiting.len() < jobs * ITEMS_PER_JOB
                && total_weight < MAX_WEIGHT
                && let Some((weight, item)) = items.next()
            {
                let (sender, receiver) = mpsc::sync_channel(1);
                // The receiver is gone if `take` has failed.
                scope.spawn_fifo(move |_| drop(sender.send(work(item))));
                waiting.push_back((weight, receiver));
                total_weight += weight;
            }
            let Some((weight, receiver)) = waiting.pop_front() else { return Ok(()) };
            total_weight -= weight;
            take(receiver.recv().map_err(Failure::input)?)?;
        }
    })
}
