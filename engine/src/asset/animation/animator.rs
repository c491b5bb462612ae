//! Playing clips: looping, seeking, speed and cross-fades.

use super::Pose;

/// Which clip is playing, and how far it has come. In a scene it is a component, and poses the
/// models of its entity and of all that is under it.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[doc(alias("AnimatorComponent", "AnimationPlayer"))]
pub struct Animator {
    /// A clip's name or number. Empty is the first.
    pub clip: String,
    /// Seconds into the clip. Set it to seek.
    pub time: f32,
    /// 1 is as authored, 0 holds the pose, and below 0 is backwards.
    pub speed: f32,
    /// Whether it starts again at the end, or stays there.
    pub looping: bool,
    fade: Option<Fade>,
    /// Room for the pose that is being faded out.
    spare: Option<Pose>,
}

#[derive(Clone, Debug)]
struct Fade {
    /// It plays on meanwhile, and may itself be fading in.
    from: Box<Animator>,
    elapsed: f32,
    duration: f32,
}

/// Fades that are begun faster than they end pile up to this many. Then the oldest is dropped.
const MAX_FADES: usize = 4;

impl Default for Animator {
    fn default() -> Self {
        Self::new("")
    }
}

impl Animator {
    /// Loops a clip from its start.
    pub fn new(clip: impl Into<String>) -> Self {
        Self { clip: clip.into(), time: 0.0, speed: 1.0, looping: true, fade: None, spare: None }
    }

    /// Starts another clip, unless that is the one that is playing. It takes over from the last in
    /// so many seconds.
    #[doc(alias = "cross_fade")]
    pub fn play(&mut self, clip: &str, fade_seconds: f32) {
        if self.clip == clip {
            return;
        }
        let next = Self { speed: self.speed, looping: self.looping, ..Self::new(clip) };
        let from = Box::new(std::mem::replace(self, next));
        if fade_seconds > 0.0 {
            self.fade = Some(Fade { from, elapsed: 0.0, duration: fade_seconds });
            self.keep_fades(MAX_FADES);
        }
    }

    fn keep_fades(&mut self, count: usize) {
        match &mut self.fade {
            Some(fade) if count > 0 => fade.from.keep_fades(count - 1),
            _ => self.fade = None,
        }
    }

    /// Lets time pass.
    pub fn advance(&mut self, seconds: f32) {
        self.time += seconds * self.speed;
        if let Some(fade) = &mut self.fade {
            fade.elapsed += seconds;
            fade.from.advance(seconds);
        }
        self.fade.take_if(|fade| fade.elapsed >= fade.duration);
    }

    /// Sets a pose to this moment. If its model has no such clip, it is at rest, and this is false.
    pub fn apply(&mut self, pose: &mut Pose) -> bool {
        self.apply_after(0.0, pose)
    }

    /// The same for a moment that is a little later or earlier.
    pub(crate) fn apply_after(&mut self, seconds: f32, pose: &mut Pose) -> bool {
        let clip = pose.find_clip(&self.clip);
        match clip {
            Some(clip) => pose.set(clip, self.moment(seconds, pose.clips()[clip].duration())),
            None => pose.reset(),
        }
        if let Some(Fade { from, elapsed, duration }) = &mut self.fade {
            self.spare.take_if(|spare| !std::sync::Arc::ptr_eq(&spare.rig, &pose.rig));
            let earlier = self.spare.get_or_insert_with(|| pose.clone());
            from.apply_after(seconds, earlier);
            pose.blend(earlier, (1.0 - (*elapsed + seconds) / *duration).clamp(0.0, 1.0));
        }
        clip.is_some()
    }

    /// Where it is within a clip of this length, so many seconds from now.
    pub(crate) fn moment(&self, seconds: f32, duration: f32) -> f32 {
        let time = self.time + seconds * self.speed;
        if self.looping && duration > 0.0 && !(0.0..=duration).contains(&time) {
            time.rem_euclid(duration)
        } else {
            time.clamp(0.0, duration)
        }
    }
}
