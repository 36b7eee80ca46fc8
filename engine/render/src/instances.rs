//! The quads of one pass, written straight into the memory that the graphics card takes them from.

use crate::gpu::Gpu;

/// In quads: the room for the first pass, and the least for any.
const FIRST_ROOM: u32 = 16_384;
const LEAST_ROOM: u32 = 256;
const MOST_ROOM: u32 = 1 << 20;

/// `quads.wgsl` explains the fields.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub(crate) struct Instance {
    pub corner: [f32; 2],
    pub sides: [f32; 4],
    pub source: [u16; 4],
    pub color: [u16; 4],
    pub warp: [f32; 4],
    pub look: [f32; 4],
}

/// A pass gets room for a few more than the last one had. If that is too little, it goes on in further buffers.
pub(crate) struct Instances {
    gpu: Gpu,
    buffers: Vec<wgpu::Buffer>,
    /// How many of those this pass has begun.
    begun: usize,
    /// The way into the last of them, and how many quads that holds and can hold.
    view: Option<wgpu::QueueWriteBufferView>,
    filled: u32,
    room: u32,
    /// The quads in this pass's earlier buffers, and the number that it is expected to have.
    earlier: u32,
    expected: u32,
}

impl Instances {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            buffers: Vec::new(),
            begun: 0,
            view: None,
            filled: 0,
            room: 0,
            earlier: 0,
            expected: FIRST_ROOM,
        }
    }

    /// Returns the number of its buffer, and its place there.
    #[inline(always)]
    pub fn push(&mut self, instance: Instance) -> (usize, u32) {
        if self.filled == self.room {
            self.begin_buffer();
        }
        let start = self.filled as usize * size_of::<Instance>();
        if let Some(view) = &mut self.view {
            view.slice(start..start + size_of::<Instance>()).copy_from_slice(bytemuck::bytes_of(&instance));
        }
        self.filled += 1;
        (self.begun - 1, self.filled - 1)
    }

    #[cold]
    fn begin_buffer(&mut self) {
        self.earlier += std::mem::take(&mut self.filled);
        self.room = (self.expected.max(self.earlier) + LEAST_ROOM).min(MOST_ROOM);
        let size = u64::from(self.room) * size_of::<Instance>() as u64;
        if self.buffers.get(self.begun).is_none_or(|buffer| buffer.size() < size) {
            self.buffers.truncate(self.begun);
            self.buffers.push(self.gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: size.next_power_of_two(),
                usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            }));
        }
        let buffer = &self.buffers[self.begun];
        self.view = wgpu::BufferSize::new(size).and_then(|size| self.gpu.queue.write_buffer_with(buffer, 0, size));
        self.begun += 1;
    }

    /// Sends off what has been pushed, and returns the buffers. What is pushed next is another pass's.
    pub fn finish(&mut self) -> &[wgpu::Buffer] {
        let count = std::mem::take(&mut self.earlier) + std::mem::take(&mut self.filled);
        self.expected = count + count / 16;
        self.view = None;
        self.room = 0;
        &self.buffers[..std::mem::take(&mut self.begun)]
    }
}
