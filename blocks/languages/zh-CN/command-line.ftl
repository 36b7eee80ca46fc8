### The words on the command line. Each message is an item of `pounce_ui::msg`.

## Help

about-pounce = 一个积木编程工具，里面装着真正的游戏引擎
about-run = 运行作品
about-convert = 按 OUT 的扩展名，把作品或 Tiled 地图保存为文件夹、.pounce 文件、.sb3 文件或 .html 网页
about-web-editor = 把整个编辑器写成一个网页
about-check = 用一节课的检查来批改学生的作品
about-disasm = 把作品的字节码和积木并排打印出来
about-add-to-menu = 在 Linux 上把 Pounce 加入当前用户的应用菜单
heading-usage = 用法：
heading-commands = 命令
heading-arguments = 参数
heading-options = 选项
help-help = 显示帮助
help-version = 显示版本
help-edited = 要编辑的作品。不写则打开作品库
help-force = 如果 OUT 已经存在，就替换它
help-lesson = 带有检查的作品、`lesson-1` 到 `lesson-7`，或者 `any`（每份作品按它自己的课来批改）
help-paths = 作品，或者存放作品的文件夹
help-csv = 写出电子表格，每个学生一行
help-project = 文件夹，.pounce、.sb3 或 .blocks 文件，或者自带的游戏或课程的名字
help-headless = 不开窗口、不出声，用虚拟时钟点击绿旗，运行到作品停止
help-frames = 运行这么多帧后停止［不开窗口时默认为一小时的游戏时间］
help-seed = 随机数的种子［不开窗口时默认为 0］
help-input = 回放文件里的操作，每行一个：`12 down right arrow`、`50 mouse 10 -20`
help-screenshot = 按舞台的大小保存最后的画面
help-json = 把最后的状态打印成一个 JSON 对象
help-cost = 估算这次运行在 Scratch 里的开销
help-tier = 字节码的运行方式：`interpreter` 只用解释器，`native` 把常用的部分编译成机器码［默认为 native］
examples =
    PROJECT 可以是文件夹，.pounce、.sb3 或 .blocks 文件，或者自带的游戏或课程的名字。

    例子：
      pounce                                   打开作品库
      pounce platformer                        看看自带的游戏是怎么做的
      pounce run my-game.pounce                运行作品
      pounce run quiz.sb3 --headless --json    不开窗口运行，并打印最后的状态
      pounce run storm --headless --cost --frames 300
                                               看看它的广播在 Scratch 里有多大开销
      pounce check lesson-6 class --csv marks.csv
                                               批改文件夹 `class` 里的所有作品
      pounce convert quiz.sb3 quiz             把 Scratch 文件变成装着文本的文件夹
      pounce convert map.tmx game              用 Tiled 地图新建作品

## Wrong usage

usage-missing = 必须写上：{ $arguments }
usage-no-value = `{ $argument }` 后面要写一个值
usage-bad-value = `{ $argument }` 的值不能是 `{ $value }`
usage-unexpected = 这里不能写 `{ $argument }`
usage-suggestion = 你是不是想写：{ $choices }
usage-see-help = 加上 --help 可以查看帮助。

## Output

warning = 警告：{ $text }
fault-in-pounce = Pounce 自己出错了（{ $file } 第 { $line } 行）：{ $detail }
frame-not-drawn = 有一帧没能画出来：{ $detail }
wrote-file = 已写入 { $file }
pupil-score = { $pupil }：通过 { $passed } 项，共 { $count } 项
check-passed = 通过    { $check }
check-not-passed = 未通过  { $check }：{ $hint }

## The table of costs

cost-heading = 每帧的开销，按 { $frames } 帧平均。一帧有 { $budget } 毫秒。
cost-modelled-ms = 估算的毫秒数
cost-receivers = 接收者
cost-of-the-export = Scratch 没有引擎。导出的作品用积木搭出引擎，每秒 30 个画面帧，每个需要 { $ms } 毫秒
