//! Playing clips: looping, seeking, speed, blends and cross-fades.

use super::{Clip, Pose};

/// Plays one of a model's animation clips, and keeps track of the time.
///
/// In a scene, an animator is a component. It poses the models of its entity and of that entity's
/// descendants.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[doc(alias("AnimatorComponent", "AnimationPlayer"))]
pub struct Animator {
    /// The name or the number of the clip to play. An empty name means the model's first clip.
    pub clip: String,
    /// The playback position, in seconds from the start of the clip. Set it to seek.
    pub time: f32,
    /// The playback speed: 1 is as authored, 0 holds the pose, and a negative speed plays
    /// backwards.
    pub speed: f32,
    /// Whether the clip starts again at its end. Otherwise it holds its last pose.
    pub looping: bool,
    /// Two clips that play together, in place of `clip`.
    pub(crate) blend: Option<Blend>,
    fade: Option<Fade>,
    /// Memory for a second pose, kept so that a blend or a fade does not allocate.
    scratch_pose: Option<Pose>,
}

/// Two clips that are mixed, and stretched to one length so that their footfalls agree.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Blend {
    /// The clips' indices.
    pub clips: [usize; 2],
    /// The share of the second clip.
    pub weight: f32,
    /// How many times the clips have played.
    pub phase: f32,
    /// How many times they play in a second.
    pub rate: f32,
    /// Whether the first clip is an idle. It has no footfalls, so it keeps its own pace.
    pub starts_idle: bool,
}

/// A cross-fade from the previous clip to the current one.
#[derive(Clone, Debug)]
struct Fade {
    /// The previous animator. It goes on playing during the fade, and may itself be fading in.
    from: Box<Animator>,
    elapsed: f32,
    duration: f32,
}

/// The most cross-fades that can overlap. Starting another drops the oldest.
const MAX_FADES: usize = 4;

impl Default for Animator {
    fn default() -> Self {
        Self::new("")
    }
}

impl Animator {
    /// Makes an animator that loops a clip from its start.
    pub fn new(clip: impl Into<String>) -> Self {
        Self {
            clip: clip.into(),
            time: 0.0,
            speed: 1.0,
            looping: true,
            blend: None,
            fade: None,
            scratch_pose: None,
        }
    }

    /// Cross-fades to another clip over `fade_seconds`. Does nothing if that clip is already
    /// playing.
    #[doc(alias = "cross_fade")]
    pub fn play(&mut self, clip: &str, fade_seconds: f32) {
        if self.clip == clip {
            return;
        }
        let next = Self { speed: self.speed, looping: self.looping, ..Self::new(clip) };
        let from = Box::new(std::mem::replace(self, next));
        if fade_seconds > 0.0 {
            self.fade = Some(Fade { from, elapsed: 0.0, duration: fade_seconds });
            self.limit_fades(MAX_FADES);
        }
    }

    /// Drops all but the newest `count` cross-fades.
    fn limit_fades(&mut self, count: usize) {
        match &mut self.fade {
            Some(fade) if count > 0 => fade.from.limit_fades(count - 1),
            _ => self.fade = None,
        }
    }

    /// Moves the playback position, and any cross-fade, on by `seconds`.
    pub fn advance(&mut self, seconds: f32) {
        self.time += seconds * self.speed;
        if let Some(blend) = &mut self.blend {
            blend.phase = (blend.phase + seconds * self.speed * blend.rate).rem_euclid(1.0);
        }
        if let Some(fade) = &mut self.fade {
            fade.elapsed += seconds;
            fade.from.advance(seconds);
        }
        self.fade.take_if(|fade| fade.elapsed >= fade.duration);
    }

    /// Sets `pose` to the current time of the clip. If the model has no such clip, this sets the
    /// rest pose and returns `false`.
    pub fn apply(&mut self, pose: &mut Pose) -> bool {
        self.apply_after(0.0, pose)
    }

    /// Sets `pose` as [`apply`](Self::apply) would after `seconds` more, which may be negative.
    pub(crate) fn apply_after(&mut self, seconds: f32, pose: &mut Pose) -> bool {
        let clip = pose.find_clip(&self.clip);
        self.scratch_pose.take_if(|scratch| !std::sync::Arc::ptr_eq(&scratch.rig, &pose.rig));
        match (self.blend, clip) {
            (Some(blend), _) => {
                let [first, second] = [0, 1].map(|side| {
                    let (time, duration) = self.time_in_blend(blend, side, seconds, pose);
                    time.rem_euclid(duration.max(f32::MIN_POSITIVE))
                });
                pose.set(blend.clips[0], first);
                if blend.weight > 0.0 {
                    let other = self.scratch_pose.get_or_insert_with(|| pose.clone());
                    other.set(blend.clips[1], second);
                    pose.blend(other, blend.weight);
                }
            }
            (None, Some(clip)) => {
                pose.set(clip, self.moment(seconds, pose.clips()[clip].duration()))
            }
            (None, None) => pose.reset(),
        }
        if let Some(Fade { from, elapsed, duration }) = &mut self.fade {
            let earlier = self.scratch_pose.get_or_insert_with(|| pose.clone());
            from.apply_after(seconds, earlier);
            pose.blend(earlier, (1.0 - (*elapsed + seconds) / *duration).clamp(0.0, 1.0));
        }
        clip.is_some()
    }

    /// The clip that counts most, the times within it at which the next `seconds` start and end,
    /// and whether it loops. The times are neither looped nor clamped.
    pub(crate) fn span_of_next(
        &self,
        seconds: f32,
        pose: &Pose,
    ) -> Option<(usize, [f32; 2], bool)> {
        let Some(blend) = self.blend else {
            let span = [self.time, self.time + seconds * self.speed];
            return Some((pose.find_clip(&self.clip)?, span, self.looping));
        };
        let side = usize::from(blend.weight > 0.5);
        let span = [0.0, seconds].map(|seconds| self.time_in_blend(blend, side, seconds, pose).0);
        Some((blend.clips[side], span, true))
    }

    /// The time within a blend's first or second clip after `seconds` more, and the clip's length.
    fn time_in_blend(&self, blend: Blend, side: usize, seconds: f32, pose: &Pose) -> (f32, f32) {
        let duration = pose.clips().get(blend.clips[side]).map_or(0.0, Clip::duration);
        match blend.starts_idle && side == 0 {
            true => (self.time + seconds * self.speed, duration),
            false => ((blend.phase + seconds * self.speed * blend.rate) * duration, duration),
        }
    }

    /// The position within a clip of length `duration` after `seconds` more, looped or clamped.
    pub(crate) fn moment(&self, seconds: f32, duration: f32) -> f32 {
        let time = self.time + seconds * self.speed;
        if self.looping && duration > 0.0 && !(0.0..=duration).contains(&time) {
            time.rem_euclid(duration)
        } else {
            time.clamp(0.0, duration)
        }
    }

    /// The clip and the moment that `apply_after` would set, if those alone would decide the pose.
    pub(crate) fn place_after(&self, seconds: f32, pose: &Pose) -> Option<(usize, f32)> {
        let clip =
            pose.find_clip(&self.clip).filter(|_| self.fade.is_none() && self.blend.is_none())?;
        Some((clip, self.moment(seconds, pose.clips()[clip].duration())))
    }
}
