### What can go wrong. Each id is a variant of an enum of problems, and its variables are that variant's fields.

in-file = { $file }：{ $problem }
on-line = 第 { $line } 行：{ $problem }

## Reading and writing files

not-found = 找不到这个文件或文件夹
not-allowed = 你没有权限使用这个位置
disk-full = 磁盘已满
is-folder = 这是文件夹，不是文件
file-in-the-way = 有一个文件占用了它的文件夹的名字
in-the-way = 它的位置被别的东西占用了
not-ordinary-file = 这不是普通文件
read-only = 文件是只读的
link-loop = 这是一个指回自己的链接
outside-project = 它不在作品的文件夹里
system = 系统报告了错误（{ $detail }）
empty-file = 文件是空的
not-utf8 = 它不是 UTF-8 文本。请用文本编辑器打开它，另存为 UTF-8 编码
other-format = Pounce 不能写出 .{ $ending } 文件。它能保存文件夹，或者 .pounce、.sb3、.html 文件
no-page-parts = 这个 Pounce 在构建时没有带上网页播放器。请使用现成的安装包，或者在 Pounce 的源代码文件夹里运行 `scripts/run` 来构建它
too-large-for-page = 一个网页最多能放下 { $megabytes } MB 的作品。请缩短最长的声音，或者分享 .pounce 文件
page-in-the-way = 那里已经有另一个 { $file } 了，请选一个空文件夹

## Archives

not-project = 这不是作品：Pounce 能打开文件夹，以及 .pounce、.sb3 和 .blocks 文件
folder-not-project = 这个文件夹里没有 project.toml，所以不是 Pounce 作品
archive-not-project = 压缩包里既没有 project.toml 也没有 project.json，所以这不是作品
archive-damaged = 压缩包已损坏，或者没有复制完整
cannot-unpack = 无法解压（{ $detail }）
missing-from-archive = 压缩包里找不到它
missing-among-garbled-names = 压缩包里找不到它，而且有些文件名不是 UTF-8。请先解压，再打开文件夹
was-gbk = 它原来是 GBK 编码，现在已转成 UTF-8

## Limits

too-large = 超过了大小上限：每个文件 { $file_mb } MB，每个作品 { $project_mb } MB
too-many-values = 里面的值超过了 { $most } 个的上限
too-many-words = 里面的文字和输入项超过了 { $most } 个的上限
too-many-items = 它的列表超过了 { $most } 项的上限
too-many-sprites = 里面的角色超过了 { $most } 个
too-many-cells = 这些地图共有 { $cells } 格，而总数最多只能有 { $most } 格
nested-too-deep = 积木的嵌套超过了 { $most } 层
sprite-nested-too-deep = { $sprite } 的积木嵌套超过了 { $most } 层

## project.toml, and the files that it names

bad-toml = 这里的 TOML 写得不对（{ $detail }）
bad-costume = 造型应当是文件名，或带有 `file` 键的表
bad-sound = 声音应当是文件名，或带有 `file` 键的表
bad-list = 列表里只能有数字、文字、true 和 false，或者写成带有 `file` 键的表
bad-value = 值必须是数字、文字、true 或 false
bad-list-file = 它不是 JSON 数组（{ $detail }）
empty-manifest = 文件是空的，至少要写上 `format = 1`
newer-format = 这个作品来自更新的 Pounce，格式版本是 { $format }。请升级 Pounce 后再打开
bad-format = `format` 必须是整数 { $format }
no-format = 缺少 `format` 键，请在最上面加上 `format = { $format }`
out-of-range = { $key } 现在是 { $value }，必须在 { $low } 到 { $high } 之间
unknown-key = `{ $key }` 键在这里不起作用
unknown-in-palette = 积木区设置里的“{ $name }”既不是分类，也不是积木
unknown-monitor = 有个显示器写的是“{ $name }”，但没有这样的积木
unnamed-sprite = 有个 [[sprite]] 没有写 `name`
twin-sprites = 有两个角色都叫“{ $name }”
no-such-costume = { $sprite } 没有名叫“{ $name }”的造型
placeholder = { $cause }，所以先用临时素材代替
untranslated = { $cause }，所以没有翻译

## Levels

bad-tile-size = tile_size 现在是 { $size }，必须在 1 到 10000 之间
legend-too-long = 图例超过了 60000 项
not-in-legend = 第 { $row } 行第 { $column } 列的“{ $symbol }”不在图例里
bad-tile-color = “{ $symbol }”的颜色是“{ $color }”，必须写成 "#5aa04b" 这样的格式
spawns-no-sprite = 图例要生成“{ $name }”，但没有叫这个名字的角色
too-many-numbers = 里面不同的数字超过了 { $most } 种
not-tile-number = “{ $text }”不是瓦片编号。请粘贴一行一行的整数，例如 [[0, 1], [1, 1]]
no-numbers = 里面没有数字

## Scripts as text

unclosed-bracket = 有一个左括号缺少对应的右括号
else-without-if = 这个“否则”没有对应的“如果”，所以被略过了
else-in-loop = 这个“否则”在一个缺少 `end` 的循环里，所以被略过了
menu-takes-no-reporter = 这块积木的菜单里不能放圆形积木，所以仍然使用 `{ $choice }`
extension-block = 未知积木 `{ $block }` 属于 Pounce 没有的 Scratch 扩展，运行时会跳过
unknown-block = 未知积木 `{ $block }`
misspelt-block = 未知积木 `{ $block }`，最接近的写法是 `{ $nearest }`

## Scratch's files

older-scratch = 这是 Scratch { $version } 的文件。请先用 Scratch 3 打开它（“文件”→“从电脑中打开”），再保存（“文件”→“保存到电脑”），然后在这里打开新的 .sb3 文件
bad-json = { $file } 不是有效的 JSON：{ $detail }
no-stage = project.json 里没有舞台，所以这不是 Scratch 3 作品
sprite-not-project = 这是一个角色，不是作品。请先在编辑器里打开一个作品，再把角色添加进去
not-sprite = 压缩包里没有 sprite.json，所以这不是 Scratch 角色
unknown-opcodes = 这些未知积木会保留并显示为灰色，运行时会跳过：{ $opcodes }
stored-as = “{ $name }”（{ $file }）：{ $cause }
not-in-scratch = 在这个作品里，这些积木无法用 Scratch 的积木搭出来：{ $blocks }。请删掉它们，或者把作品分享成网页
reserved-name = Scratch 不允许角色叫 { $name }。请给它改个名字
renamed-for-scratch = “{ $sprite }”有两个叫“{ $old }”的造型或声音，所以其中一个在 Scratch 里叫“{ $new }”
monitors-left-out = Scratch 没有的积木，其显示器不会导出
other-tick-rate = 这个作品每秒 { $rate } 帧，而 Scratch 是 30 帧，所以循环的速度会不一样
other-stage-size = 这个舞台是 { $width }×{ $height }，而 Scratch 的舞台总是 480×360
no-fence = Scratch 会把角色留在舞台上并限制其大小，而这个作品不会
other-clone-limit = 这个作品允许 { $limit } 个克隆体，而 Scratch 允许 300 个
key-not-in-scratch = Scratch 没有 { $name } 键，会把这个名字当作它的第一个字母
levels-left-out = Scratch 没有关卡，所以关卡不会导出
pages-left-out = Scratch 没有课程页面和翻译，所以它们不会导出
blocks-too-large-to-share = 积木和列表超过了 Scratch 网站允许的 { $megabytes } MB
asset-too-large-to-share = “{ $name }”超过了 Scratch 网站允许的 { $megabytes } MB

## Tiled's maps

not-map = 这不是 Tiled 地图
map-damaged = 文件已损坏，或者不是 Tiled 文件（{ $detail }）
map-too-deep = 它太大或嵌套太深，不能用作地图
not-orthogonal = 这张地图的类型是 { $orientation }，而能导入的只有正交（方格）地图
bad-map-tile-size = 瓦片的宽和高都必须在 1 到 1024 像素之间
bad-map-size = 它有 { $columns } 列、{ $rows } 行，而地图的格子数必须在 1 到 { $most } 之间
too-many-tile-kinds = 它有超过 { $most } 种不同的瓦片
too-many-pieces = 它的瓦片总共覆盖了超过 { $most } 格
tiles-damaged = 它的瓦片已损坏
unknown-compression = 不支持“{ $name }”这种压缩方式
layer-unreadable = 无法读取图层“{ $name }”：{ $cause }
plain-tiles = { $cause }，所以它的瓦片显示为纯色
tile-picture-missing = 图片“{ $name }”找不到或无法读取，所以它的瓦片显示为纯色
nothing-solid = 地图没有写明哪些是实心的，所以都不是。请给图层或瓦片加上属性 `collides`
solid-by-name = 地图没有写明哪些是实心的，所以只有 { $layers } 是。请给图层或瓦片加上属性 `collides`
tiles-stretched = 瓦片不是正方形，所以被拉伸了
layers-merged = 叠在不可穿过的瓦片或有类别的瓦片上面的瓦片，已和它合并
shapes-became-cells = 带碰撞形状的瓦片变成了整格都不可穿过
animation-left-out = 带动画的瓦片只保留了一张图片
map-properties-left-out = 没有导入地图本身的属性和背景颜色
parallax-left-out = 有个图层的纵向视差已改成和横向的一样
image-layer-left-out = 没有导入图像图层“{ $name }”
objects-became-markers = 有名字的对象变成了标记，它们的形状、图片和属性没有保留
unnamed-objects-left-out = 有 { $count } 个没有名字的对象没有导入，它们在图层“{ $layer }”里
object-left-out = 对象“{ $name }”在地图外面，或者和别的对象同在一格，所以没有导入

## Input files

not-tick = “{ $text }”不是帧数；每行要以从 1 开始的整数开头
not-event = “{ $text }”不是事件；事件有 `down`、`up`、`mouse`、`stick`、`wheel` 和 `answer`
no-such-key = 没有名叫“{ $name }”的按键，试试 `space`、`right arrow` 或一个字母
bad-mouse-event = `mouse` 后面要有两个数字，例如 `mouse 10 -20`
bad-stick-event = `stick` 后面要有两个 -1 到 1 之间的数字，例如 `stick 0.5 0`
bad-wheel-event = `wheel` 后面要写 `up` 或 `down`

## Saving a running project

list-too-large = 列表“{ $list }”里的文字超过了一个作品能保存的数量
internal = Pounce 内部出错了

## Pictures

not-picture = 它已损坏，或者不是 SVG、PNG、JPEG、GIF、BMP 或 WebP
bitmap-too-large = 它宽 { $width } 像素、高 { $height } 像素，而每边最多只能有 { $most } 像素
bitmap-too-large-for-scratch = 它在 Scratch 里的边长会超过 { $most } 像素
svg-too-large = 这张 SVG 图片超过了 { $megabytes } MB
svg-too-deep = 这个 SVG 的嵌套超过了 { $most } 层
svg-damaged = 这张 SVG 图片已损坏（{ $detail }）
svg-not-utf8 = 它不是 UTF-8 文本。请用文本编辑器打开它，另存为 UTF-8 编码

## Sounds

not-sound = 它已损坏，或者不是 WAV、MP3、Ogg Vorbis、FLAC 或 AAC
sound-too-long = 长度超过了 30 分钟

## Pictures and sounds that a project has

media-placeholder = { $file }：{ $cause }，所以先用临时素材代替
media-cut-off = { $file }：{ $cause }，所以结尾被截掉了
media-garbled = { $file }：{ $cause }

## Names that mean nothing

no-such-sprite = 没有名叫“{ $name }”的角色。
no-such-variable = { $sprite } 自己没有名叫“{ $name }”的变量。
level-sets-no-variable = 关卡要设置“{ $name }”，但 { $sprite } 自己没有这个变量。
no-such-level = 没有名叫“{ $name }”的关卡。
no-next-level = 最后一关后面没有关卡了。请先判断“关卡名称”，在最后一关结束游戏。
no-such-marker = 这个关卡里没有名叫“{ $name }”的标记。
marker-without-level = 关卡还没开始，所以找不到标记“{ $name }”。请先使用“开始关卡”积木。
no-such-tile = 所有关卡里都没有名叫“{ $name }”的瓦片。
no-costume-to-animate = 这个角色没有叫这个名字的造型。
no-such-choice = 这个菜单里没有“{ $choice }”这个选项。
group-named-as-sprite = 已经有角色叫这个名字了。请给分组换一个名字。
bad-columns = 关卡至少要有 1 列，而且不能超过列表能存的项数。

## Limits on running

pool-empty = 对象池里的 { $size } 个 { $sprite } 用完了，所以这次没有生成。请加大对象池，或者早点回收它们。
actor-limit = 克隆体和实体已达到 { $limit } 个的上限，不能再增加 { $sprite } 了。请先删除一些。
clone-turnover = 一帧之内创建又删除的克隆体超过了 { $most } 个，所以这次没有克隆。请加一块“等待”积木。
crowd = 重叠的实体太多，这个帽子积木只为其中一部分运行了。请让它们分散开，或者少生成一些。
loop-too-long = 这个循环在一帧里运行得太久，所以现在改成每次只运行一点。它能停下来吗？
calls-too-deep = 这块积木调用自己的次数太多，所以脚本被停止了。请给它加一个结束的条件。
chain-cut = 这里引起了超过 { $most } 次的连锁触发，所以被中断了。找找有没有互相启动的积木。
endless-relay = 这些消息在一帧之内互相触发了几千次，所以现在改成每次只运行一点。请加一块“等待”积木。
endless-echo = 这段脚本不停地广播它自己的消息，所以每一帧都会重新开始，永远不会结束。如果你就是想这样，请改用循环或“每一帧”。
list-full = 这个列表满了，它最多能存 { $most } 项。请先删除一些再添加。
lists-full = 所有列表加起来超过了 { $most } 项，所以作品停止了运行。每个克隆体都会复制一份角色的列表。
text-full = 这段文本不能再长了，最多只能有 { $most } 个字符。
saved-value-too-long = 存档的值最多有 { $most } 个字符，所以这个值没有保存。
too-many-saved-values = 一个作品最多能存档 { $most } 个值，所以这个值没有保存。

## Blocks that cannot do what was meant

unseen-loop = 在这个帽子积木下面，循环会在一帧之内跑完，所以只能看到最后一次的样子。请在循环里加上“等待 1 帧”。
loose-key = 没有叫“{ $name }”的按键，所以这块积木用的是“{ $key }”键。请从它的菜单里选一个。
saved-list = 这会把整个列表存成一段文字，以后无法取回其中的各项。请把每一项用各自的名字保存。
exact-position = 坐标带有小数，很少会正好相等。请用 < 或 > 来比较，或者使用“≈”积木。
broadcast-storm = “{ $name }”会传给 { $receivers } 个脚本，每帧发出 { $sent } 次。接收者变成两倍，开销就变成四倍。请改用“每一帧”、变量、列表或“当我与…重叠时”积木。
script-cut-off = 脚本还没运行完，又收到了“{ $name }”，所以脚本被打断，从头开始了。请直接在发出消息的地方做这些事。
message-lost = 脚本还没开始运行，“{ $name }”又发了一次，所以脚本只运行了一次。请改用变量来计数。

## Checks

expectation = { $hint }
sprite-needed = 作品里需要有一个名叫“{ $name }”的角色。
too-slow-to-check = 作品运行得太慢，无法检查。找找有没有停不下来的循环。
check-still-waiting = 过了 { $ticks } 帧，这项检查还在等待。

## Saved values

saved-values-unreadable = 无法读取存档（{ $cause }）。存档已移到 { $file }。
saved-values-unwritten = 游戏存档没能保存。{ $cause }

## Why the program ends

no-such-project = { $cause }。自带的作品有 { $games }、storm、storm-cured、lesson-1 到 lesson-7、lesson-1-solution 等
output-exists = { $file }：它已经存在了。请换一个名字，或者加上 --force 来替换它
not-a-page-name = { $file }：网页的文件名必须以 .html 结尾
no-checks = { $file }：里面没有“当检查”脚本，所以没有可检查的内容
nothing-handed-in = { $file }：里面没有作品
check-failed = { $file }：有一项检查没通过：{ $cause }
checks-failed = 在 { $projects } 个作品里，{ $file } 和另外 { $others } 个没有通过全部检查
menu-needs-linux = 只有 Linux 有应用菜单项；请改为给程序创建快捷方式
no-home-folder = 找不到用户的主文件夹
no-display = 没有显示器，所以打不开窗口（{ $detail }）。`pounce run PROJECT --headless` 不需要显示器
no-window = 无法打开窗口：{ $detail }
window-fault = 出了问题，窗口只好关闭
work-kept = { $cause }。你做的内容都还在：重新打开 Pounce 就能继续
no-screenshot = { $file }：{ $cause }
no-adapter = 找不到图形适配器。{ driver-advice }
adapter-unusable = 无法使用图形适配器（{ $detail }）。{ driver-advice }
adapter-lost = 图形适配器丢失了，而且没有恢复。{ driver-advice }
driver-advice =
    { $system ->
        [linux] 请安装显卡的 Vulkan 驱动或软件驱动：在 Debian 和 Ubuntu 上运行 `sudo apt install mesa-vulkan-drivers libvulkan1`
       *[other] 请安装或更新显卡驱动
    }
asset-unusable = { $file }：{ $cause }
asset-left-out = { $file }：{ $cause }，所以没有导出
drawings-become-bitmaps = Scratch 会画错的矢量图会变成位图（共 { $count } 张）

## Action blocks

no-such-particle = 没有叫“{ $name }”的造型或粒子
no-such-music = 没有哪个角色有叫“{ $name }”的声音
caller-lacks-variable = { $sprite } 用了这块共用积木，却没有变量“{ $name }”
saved-game-too-large = 游戏没有保存：变量和列表的内容超过了 { $most } 个字符
too-many-tellings = 还在等待的脚本太多了，这条通知没有发出
attached-in-circle = 实体不能挂到自己身上，也不能挂到挂在自己身上的实体上
in-layer = 第 { $number } 个图层里，{ $cause }
bad-parallax = 图层的视差是 { $value }，但它必须在 -1000 到 1000 之间

## Lowering to Scratch's blocks

own-list-in-scratch = “{ $sprite }”的每个副本都会修改自己的列表“{ $name }”，而导出后它们只能共用一个列表。请把它改成所有角色共用的列表
dragging-not-in-scratch = “{ $sprite }”可以拖动，而导出的游戏里角色不能拖动
too-many-scripts-for-scratch = 同一类脚本超过了导出能编号的上限 { $most } 个
too-many-cells-for-scratch = 关卡的格子总数超过了 Scratch 列表的上限 { $most } 个
checks-left-out = 课程的检查不会导出
loose-blocks-left-out = 散落的积木不会导出
saved-for-one-run = 保存的值只能保留到作品关闭
no-log-in-scratch = Scratch 没有日志，所以“记录”积木不会导出
engine-in-blocks = 在 Scratch 里引擎是用普通积木搭的，所以实体很多的游戏会变慢。所有脚本都放在一个角色里，“停止全部”之后不再有任何响应
ticks-share-frames = 游戏仍是每秒 { $rate } 个逻辑帧，但 Scratch 每秒只绘制和读取按键 30 次
stage-scaled = 舞台会缩放到 { $percent }%，以适应 Scratch 的舞台
rounded-angles = Scratch 的正弦值只保留 10 位小数，所以斜向移动会有极小的误差
simpler-particles = 粒子会变成简单的圆点，数量也更少
simpler-flash = 闪烁总是白色的
simpler-stretch = 拉伸只会改变大小，只有一两个造型的进度条除外
simpler-text = 文字由每个字一个造型拼成，只包含作品里出现过的字
simpler-dialogue = 对话框的样子更简单，大小也固定不变
simpler-autotiles = 自动瓦片的边缘不会随“设置瓦片”更新
simpler-music = 音乐没有淡入淡出，循环处会有短暂的停顿
simpler-sounds = 声音只有最大音量和静音两种，没有音效，也不能单独停止
one-bubble = 同一角色的所有实体共用一个对话气泡
shared-pen = 所有角色共用一支画笔的颜色和粗细；有关卡或实体很多时，笔迹每帧都会被擦掉

## Marking

no-known-lesson = 看不出它属于哪一课。请先打开它所属的课程，再重新批改

## Editing tools

off-blocks-left-out = 已停用的积木不会导出
drawn-hitbox-not-in-scratch = “{ $sprite }”的造型上画了碰撞盒，导出时无法保留。请删除它，改用设置碰撞盒的积木
no-microphone = 无法使用麦克风。请接上麦克风，并允许 Pounce 使用它
too-many-lines = 它的行数超过了列表最多能放的 { $most } 项
