//! Fingers on a screen.

use nalgebra_glm::Vec2;

const MAX_FINGERS: usize = 10;

/// One finger on a touch screen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// A number that identifies the finger for as long as it is down.
    pub id: u64,
    /// The finger's position in pixels from the top left.
    pub position: Vec2,
}

impl Touch {
    /// Creates a touch, for an [`Event`](super::Event) of your own.
    pub fn new(id: u64, position: impl Into<Vec2>) -> Self {
        Self { id, position: position.into() }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Touches {
    fingers: [Option<Touch>; MAX_FINGERS],
    pub pinch: f32,
}

impl Touches {
    pub const NONE: Self = Self { fingers: [None; MAX_FINGERS], pinch: 1.0 };

    pub fn all(&self) -> impl Iterator<Item = Touch> {
        self.fingers.into_iter().flatten()
    }

    /// Whether `touch` is the only finger that is down.
    pub fn is_alone(&self, touch: Touch) -> bool {
        self.all().map(|finger| finger.id).eq([touch.id])
    }

    pub fn start(&mut self, touch: Touch) {
        self.end(touch);
        if let Some(free) = self.fingers.iter_mut().find(|finger| finger.is_none()) {
            *free = Some(touch);
        }
    }

    pub fn move_to(&mut self, touch: Touch) {
        let before = self.span();
        if let Some(finger) = self.fingers.iter_mut().flatten().find(|finger| finger.id == touch.id)
        {
            *finger = touch;
        }
        if let (Some(before), Some(after)) = (before, self.span()) {
            self.pinch *= after / before;
        }
    }

    pub fn end(&mut self, touch: Touch) {
        for finger in &mut self.fingers {
            finger.take_if(|known| known.id == touch.id);
        }
    }

    /// The distance between the first two fingers, in pixels.
    fn span(&self) -> Option<f32> {
        let mut all = self.all();
        Some(all.next()?.position.metric_distance(&all.next()?.position).max(1.0))
    }
}
