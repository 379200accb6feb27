<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name></name>
    <message>
        <source> g</source>
        <translation> g</translation>
    </message>
    <message>
        <source> mm</source>
        <translation> mm</translation>
    </message>
    <message>
        <source>&quot;{given}&quot; is not a list of methods. Choose from {names}.</source>
        <translation>“{given}”不是方法列表。可选：{names}。</translation>
    </message>
    <message>
        <source>% of variance</source>
        <translation>方差贡献率（%）</translation>
    </message>
    <message>
        <source>% of variance between groups</source>
        <translation>组间方差占比（%）</translation>
    </message>
    <message>
        <source>% placed right</source>
        <translation>判别正确率 %</translation>
    </message>
    <message>
        <source>% placed right (dashed: chance)</source>
        <translation>判别正确率（%，虚线为随机水平）</translation>
    </message>
    <message>
        <source>% recognized</source>
        <translation>识别率（%）</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Study</source>
        <translation>项目(&amp;S)</translation>
    </message>
    <message>
        <source>(all together)</source>
        <translation>（全部）</translation>
    </message>
    <message>
        <source>(no name)</source>
        <translation>（未署名）</translation>
    </message>
    <message>
        <source>(none)</source>
        <translation>（无）</translation>
    </message>
    <message>
        <source>--column is for a table. A study knows its columns.</source>
        <translation>--column 只用于表格。项目的各列已知。</translation>
    </message>
    <message>
        <source>--column {text} names no header. Write it as ROLE=HEADER.</source>
        <translation>--column {text} 没有给出列名。请写成“用途=列名”。</translation>
    </message>
    <message>
        <source>--mass-g is {mass}. Give a mass in grams above 0 and up to {limit}.</source>
        <translation>--mass-g 为 {mass}。请给出大于 0、不超过 {limit} 的克数。</translation>
    </message>
    <message>
        <source>--out {path} names a photo. Give a name such as rig.json.</source>
        <translation>--out {path} 是照片的文件名。请用 rig.json 这样的文件名。</translation>
    </message>
    <message>
        <source>--related keeps images together and --by-image parts them. Give one of the two.</source>
        <translation>--related 把图像归组，--by-image 则逐张划分。两者只能选一。</translation>
    </message>
    <message>
        <source>1  Board</source>
        <translation>1  标定板</translation>
    </message>
    <message>
        <source>1 over the radius of the circle through {points}</source>
        <translation>过 {points} 的圆的半径的倒数</translation>
    </message>
    <message>
        <source>2  Lens</source>
        <translation>2  镜头</translation>
    </message>
    <message>
        <source>3  Plate</source>
        <translation>3  秤盘</translation>
    </message>
    <message>
        <source>4  Check</source>
        <translation>4  校验</translation>
    </message>
    <message>
        <source>95% from</source>
        <translation>95% 下限</translation>
    </message>
    <message>
        <source>95% to</source>
        <translation>95% 上限</translation>
    </message>
    <message>
        <source>A backup is a ZIP file. End {path} in .zip.</source>
        <translation>备份是 ZIP 文件。{path} 须以 .zip 结尾。</translation>
    </message>
    <message>
        <source>A board of {columns} x {rows} inner corners cannot be used. Each side needs {least} to {most}.</source>
        <translation>不能使用 {columns} x {rows} 个内角点的标定板。每边须为 {least} 至 {most} 个。</translation>
    </message>
    <message>
        <source>A board of {columns} x {rows} inner corners looks the same turned round. Choose one odd and one even count, such as 9 x 6.</source>
        <translation>{columns} x {rows} 个内角点的标定板转过来看是一样的。请选一奇一偶，如 9 x 6。</translation>
    </message>
    <message>
        <source>A board of {width:g} x {height:g} mm does not fit on A0 paper. Choose fewer or smaller squares.</source>
        <translation>{width:g} x {height:g} mm 的标定板超出了 A0 纸。请减少方格数或缩小方格。</translation>
    </message>
    <message>
        <source>A body length of {length} mm is unlikely. Was the ruler&apos;s length typed in mm?</source>
        <translation>体长 {length} mm 不太可能。尺子的长度是按毫米输入的吗？</translation>
    </message>
    <message>
        <source>A calibration file…</source>
        <translation>标定文件…</translation>
    </message>
    <message>
        <source>A calibration holds for one focus only. Calibrate again for this one.</source>
        <translation>标定只适用于一个对焦值。请按当前对焦重新标定。</translation>
    </message>
    <message>
        <source>A calibration holds for one resolution only. Calibrate again for this one.</source>
        <translation>一次标定只适用于一种分辨率。请按当前分辨率重新标定。</translation>
    </message>
    <message>
        <source>A column of your own</source>
        <translation>自定义列</translation>
    </message>
    <message>
        <source>A common slope on size fits the groups ({p}).</source>
        <translation>各组可用同一个随大小变化的斜率（{p}）。</translation>
    </message>
    <message>
        <source>A date</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>A day&apos;s work, step by step.</source>
        <translation>一天的工作，逐步说明。</translation>
    </message>
    <message>
        <source>A draw took at most {count} images of a class.</source>
        <translation>每次抽样每类最多取 {count} 张。</translation>
    </message>
    <message>
        <source>A field needs a name. Type one.</source>
        <translation>字段需要名称。请输入。</translation>
    </message>
    <message>
        <source>A file that names its own unit keeps it: {names}.</source>
        <translation>自带单位的文件仍用其单位：{names}。</translation>
    </message>
    <message>
        <source>A fish goes to the group whose intervals it fits best, the heaviest traits counting most. The intervals are tuned to tell the groups apart, so one may hold only part of its group. The middle 90% is where the group&apos;s fish lie.</source>
        <translation>每尾鱼归入区间最吻合的组，权重大的性状作用最大。区间是为区分各组而调整的，可能只包含本组的一部分鱼。“中间 90%”才是该组鱼的实际分布范围。</translation>
    </message>
    <message>
        <source>A fish goes to the group with the highest Y. These percentages are of the fish that made the functions, so they flatter: report the held-out score.</source>
        <translation>将鱼判入 Y 值最大的组。这些百分数来自建立函数的同一批鱼，因而偏高：请报告留出得分。</translation>
    </message>
    <message>
        <source>A fish needs an id. Type one.</source>
        <translation>每尾鱼都要有编号。请输入。</translation>
    </message>
    <message>
        <source>A fish needs review if a trait&apos;s bound is wider than this, in % of body length:</source>
        <translation>任一性状的误差限超过此值（占体长的 %）时，该鱼需要复核：</translation>
    </message>
    <message>
        <source>A fish&apos;s status is one of: {words}.</source>
        <translation>鱼的状态只能是：{words}。</translation>
    </message>
    <message>
        <source>A folder gives its photos and landmark files only. Passed over: {names}.</source>
        <translation>文件夹只导入其中的照片和特征点文件。已跳过：{names}。</translation>
    </message>
    <message>
        <source>A folder…</source>
        <translation>文件夹…</translation>
    </message>
    <message>
        <source>A group has only one unit, so single fish were held out and the score may flatter.</source>
        <translation>有一组只有一个单元，因此按单尾鱼留出，得分可能偏高。</translation>
    </message>
    <message>
        <source>A keyboard-style reader needs no port.</source>
        <translation>键盘式读取器不需要串口。</translation>
    </message>
    <message>
        <source>A mass of {mass_g:g} g cannot be right. Give grams, above 0 and up to {limit}.</source>
        <translation>体质量 {mass_g:g} g 不合理。请给出大于 0、不超过 {limit} 的克数。</translation>
    </message>
    <message>
        <source>A mass of {mass} g is unlikely. Was it typed in grams?</source>
        <translation>体质量 {mass} g 不太可能。是按克输入的吗？</translation>
    </message>
    <message>
        <source>A mating list needs males and females among the chosen fish. Record their sex as M or F.</source>
        <translation>配种表要求入选的鱼中有雄鱼和雌鱼。请把性别记为“雄”或“雌”。</translation>
    </message>
    <message>
        <source>A new species</source>
        <translation>新物种</translation>
    </message>
    <message>
        <source>A number</source>
        <translation>数字</translation>
    </message>
    <message>
        <source>A number that stands on several days was taken for one fish: {names}.</source>
        <translation>出现在多个日期的同一号码已视为同一尾鱼：{names}。</translation>
    </message>
    <message>
        <source>A photo came while the scale showed no fish, and was not used.</source>
        <translation>收到一张照片时秤上没有鱼，这张照片未被使用。</translation>
    </message>
    <message>
        <source>A photo of a typical fish</source>
        <translation>一条典型的鱼的照片</translation>
    </message>
    <message>
        <source>A protocol file…</source>
        <translation>方案文件…</translation>
    </message>
    <message>
        <source>A random sample of {count} of the {total} usable rows was analysed.</source>
        <translation>从 {total} 个可用行中随机抽取 {count} 行进行分析。</translation>
    </message>
    <message>
        <source>A recording has either frames or files, since a rig has one camera.</source>
        <translation>一台测量台只有一个相机，所以录制内容只能是实时画面或文件中的一种。</translation>
    </message>
    <message>
        <source>A sheet to print. On the plate, its stickers show when the camera has moved.</source>
        <translation>一张可打印的贴纸。贴在秤盘上，相机移位时就能发现。</translation>
    </message>
    <message>
        <source>A simulated rig and stock. No camera or scale is needed.</source>
        <translation>模拟的测量台和鱼群，不需要相机和电子秤。</translation>
    </message>
    <message>
        <source>A square of {size:g} mm cannot be used. Give its side in mm, from {least:g} to {most:g}.</source>
        <translation>不能使用 {size:g} mm 的方格。请给出边长的毫米数，{least:g} 至 {most:g}。</translation>
    </message>
    <message>
        <source>A study is a folder that holds your fish, their photos and their landmarks. Everything is saved as you go. Then work down the pages on the left.</source>
        <translation>项目就是一个文件夹，存放鱼的记录、照片和特征点，所有内容随做随存。建好后，按左侧各页从上到下操作。</translation>
    </message>
    <message>
        <source>A trait enters at F ≥ {enter} and leaves below {leave}. Chosen this way, these F values are no tests.</source>
        <translation>F ≥ {enter} 时性状入选，低于 {leave} 时剔除。经此筛选，这些 F 值不能作为检验。</translation>
    </message>
    <message>
        <source>A trait&apos;s own share is on the diagonal, and a pair&apos;s joint share above it. They add up to R² = {r2}.</source>
        <translation>对角线上为单个性状的决定系数，其上方为两个性状的共同决定系数。总和为 R² = {r2}。</translation>
    </message>
    <message>
        <source>A value, or a range such as &gt;200, 200..300 or &lt;2026-06</source>
        <translation>一个值或范围，如 &gt;200、200..300 或 &lt;2026-06</translation>
    </message>
    <message>
        <source>Above the plate</source>
        <translation>在秤盘上方</translation>
    </message>
    <message>
        <source>Absent</source>
        <translation>缺失</translation>
    </message>
    <message>
        <source>Accept all fish within the tolerance</source>
        <translation>采纳所有在容差内的鱼</translation>
    </message>
    <message>
        <source>Accept all fish without review</source>
        <translation>不经复核采纳全部鱼</translation>
    </message>
    <message>
        <source>Accepted points</source>
        <translation>含未复核的点</translation>
    </message>
    <message>
        <source>Accuracy</source>
        <translation>正确率</translation>
    </message>
    <message>
        <source>Accuracy %</source>
        <translation>正确率（%）</translation>
    </message>
    <message>
        <source>Accuracy, 0 to 1</source>
        <translation>准确性 (0–1)</translation>
    </message>
    <message>
        <source>Across</source>
        <translation>横轴</translation>
    </message>
    <message>
        <source>Action</source>
        <translation>操作</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>Add a column of your own</source>
        <translation>添加自定义列</translation>
    </message>
    <message>
        <source>Add a column of your own…</source>
        <translation>添加自定义列…</translation>
    </message>
    <message>
        <source>Add a distance</source>
        <translation>添加距离</translation>
    </message>
    <message>
        <source>Add a distance…</source>
        <translation>添加距离…</translation>
    </message>
    <message>
        <source>Add a landmark</source>
        <translation>添加特征点</translation>
    </message>
    <message>
        <source>Add a landmark…</source>
        <translation>添加特征点…</translation>
    </message>
    <message>
        <source>Add a ratio</source>
        <translation>添加比值</translation>
    </message>
    <message>
        <source>Add a ratio…</source>
        <translation>添加比值…</translation>
    </message>
    <message>
        <source>Add the fish</source>
        <translation>添加这尾鱼</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>地址</translation>
    </message>
    <message>
        <source>Adjust for</source>
        <translation>校正因素</translation>
    </message>
    <message>
        <source>Adjusted value</source>
        <translation>校正值</translation>
    </message>
    <message>
        <source>Aim for {count} or more, covering {share:.0%}.</source>
        <translation>请拍 {count} 张以上，覆盖 {share:.0%}。</translation>
    </message>
    <message>
        <source>Alive: {alive}. Dead: {dead}. Culled: {culled}. Moved: {moved}. Tag lost: {tag_lost}.</source>
        <translation>存活 {alive} 尾，死亡 {dead} 尾，淘汰 {culled} 尾，转出 {moved} 尾，标签丢失 {tag_lost} 尾。</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>All fish</source>
        <translation>全部鱼</translation>
    </message>
    <message>
        <source>All groups</source>
        <translation>全部组别</translation>
    </message>
    <message>
        <source>All groups are pooled, and the fish are taken as independent.</source>
        <translation>各组合并计算，并假定各尾鱼相互独立。</translation>
    </message>
    <message>
        <source>All marks stay. Each fish counts as not marked until it has the new point too.</source>
        <translation>已有标注全部保留。每尾鱼补上新的点之后才算已标注。</translation>
    </message>
    <message>
        <source>All methods (slower)</source>
        <translation>全部方法（较慢）</translation>
    </message>
    <message>
        <source>All that follow (F4)</source>
        <translation>用于之后所有鱼 (F4)</translation>
    </message>
    <message>
        <source>All their measurements get this id, and give that fish&apos;s growth.</source>
        <translation>这些测量记录都改用此编号，并用于计算该鱼的生长。</translation>
    </message>
    <message>
        <source>All traits</source>
        <translation>全部性状</translation>
    </message>
    <message>
        <source>Also change scales whose unit is already named</source>
        <translation>已有单位的比例尺也一并修改</translation>
    </message>
    <message>
        <source>Also other unscaled photos of this size</source>
        <translation>也用于同尺寸、无比例尺的照片</translation>
    </message>
    <message>
        <source>An empty value clears the detail.</source>
        <translation>留空则清除该项。</translation>
    </message>
    <message>
        <source>Analyse</source>
        <translation>分析</translation>
    </message>
    <message>
        <source>Analysing</source>
        <translation>正在分析</translation>
    </message>
    <message>
        <source>Another fish already has the id {id}. Choose another.</source>
        <translation>编号 {id} 已被另一尾鱼使用。请换一个。</translation>
    </message>
    <message>
        <source>Another program is using {path}. Close it and try again.</source>
        <translation>{path} 正被其他程序使用。请关闭该程序后重试。</translation>
    </message>
    <message>
        <source>Another species: click its points on a photo…</source>
        <translation>其他物种：在照片上点出特征点…</translation>
    </message>
    <message>
        <source>Another table begins on line {line} and was left out. To import it, choose its header&apos;s line.</source>
        <translation>第 {line} 行起是另一张表，未导入。如需导入，请选择它的表头所在行。</translation>
    </message>
    <message>
        <source>Another window has the keyboard. Click here before you press the key.</source>
        <translation>键盘正被别的窗口占用。按键之前请先点击这里。</translation>
    </message>
    <message>
        <source>Answer</source>
        <translation>结论</translation>
    </message>
    <message>
        <source>Answer this in the list of columns above:</source>
        <translation>请在上方的列清单中回答：</translation>
    </message>
    <message>
        <source>Any column</source>
        <translation>任意列</translation>
    </message>
    <message>
        <source>As the views show</source>
        <translation>按标定图判断</translation>
    </message>
    <message>
        <source>As ticked</source>
        <translation>按勾选</translation>
    </message>
    <message>
        <source>Ask for each</source>
        <translation>逐次查询</translation>
    </message>
    <message>
        <source>Assign</source>
        <translation>指定</translation>
    </message>
    <message>
        <source>Assign a calibration or a scale</source>
        <translation>指定标定或比例尺</translation>
    </message>
    <message>
        <source>Assign a calibration or a scale…</source>
        <translation>指定标定或比例尺…</translation>
    </message>
    <message>
        <source>At most {limit} fish can be copied at once. Export them instead.</source>
        <translation>一次最多复制 {limit} 尾鱼。请改用导出。</translation>
    </message>
    <message>
        <source>Audit of {fish} fish: median error {median_error:.2f}%, largest {largest_error:.2f}%; {coverage:.0%} within their bounds.</source>
        <translation>已抽查 {fish} 条鱼：误差中位数 {median_error:.2f}%，最大 {largest_error:.2f}%；{coverage:.0%} 在误差限内。</translation>
    </message>
    <message>
        <source>Autofocus is on. Fish get no millimetres until the focus is locked.</source>
        <translation>自动对焦已开启。锁定对焦之前，鱼没有毫米数据。</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Axes</source>
        <translation>投影轴数</translation>
    </message>
    <message>
        <source>Axis ends first</source>
        <translation>先标体轴两端</translation>
    </message>
    <message>
        <source>BM is the mass in grams.</source>
        <translation>BM 是体质量，单位为克。</translation>
    </message>
    <message>
        <source>BM, body mass</source>
        <translation>BM，体质量</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>返回</translation>
    </message>
    <message>
        <source>Back to {ratio:g}</source>
        <translation>改回 {ratio:g}</translation>
    </message>
    <message>
        <source>Back up the study, best to another drive</source>
        <translation>备份项目（最好存到另一个磁盘）</translation>
    </message>
    <message>
        <source>Back up…</source>
        <translation>备份…</translation>
    </message>
    <message>
        <source>Backed up {count} fish to {path}.</source>
        <translation>已把 {count} 尾鱼备份到 {path}。</translation>
    </message>
    <message>
        <source>Backing up</source>
        <translation>正在备份</translation>
    </message>
    <message>
        <source>Backups (*.zip)</source>
        <translation>备份 (*.zip)</translation>
    </message>
    <message>
        <source>Baud rate</source>
        <translation>波特率</translation>
    </message>
    <message>
        <source>Belongs to</source>
        <translation>属于</translation>
    </message>
    <message>
        <source>Below the plate</source>
        <translation>在秤盘下方</translation>
    </message>
    <message>
        <source>Bent</source>
        <translation>鱼体弯曲</translation>
    </message>
    <message>
        <source>Best of several</source>
        <translation>多种方法择优</translation>
    </message>
    <message>
        <source>Best, allowing for the choice</source>
        <translation>最佳方法（已扣除择优偏差）</translation>
    </message>
    <message>
        <source>Between operators: the first less the second</source>
        <translation>操作员之间：前者减后者</translation>
    </message>
    <message>
        <source>Beyond chance</source>
        <translation>显著</translation>
    </message>
    <message>
        <source>Bias, %</source>
        <translation>偏差（%）</translation>
    </message>
    <message>
        <source>Bias, {unit}</source>
        <translation>偏差（{unit}）</translation>
    </message>
    <message>
        <source>Bias: the station less the calipers</source>
        <translation>偏差：测量台减卡尺</translation>
    </message>
    <message>
        <source>Bin</source>
        <translation>回收站</translation>
    </message>
    <message>
        <source>Bits</source>
        <translation>数据位</translation>
    </message>
    <message>
        <source>Blind</source>
        <translation>盲标</translation>
    </message>
    <message>
        <source>Blind landmarks</source>
        <translation>盲标特征点</translation>
    </message>
    <message>
        <source>Blind re-marking</source>
        <translation>盲法重复标注</translation>
    </message>
    <message>
        <source>Blind: fish {number} of {count}</source>
        <translation>盲标：第 {number} 尾，共 {count} 尾</translation>
    </message>
    <message>
        <source>Blurred</source>
        <translation>模糊</translation>
    </message>
    <message>
        <source>Board&apos;s thickness</source>
        <translation>标定板厚度</translation>
    </message>
    <message>
        <source>Body outline</source>
        <translation>鱼体轮廓</translation>
    </message>
    <message>
        <source>Borrow examples from another study…</source>
        <translation>借用其他项目的样例…</translation>
    </message>
    <message>
        <source>Borrowing examples</source>
        <translation>正在借用样例</translation>
    </message>
    <message>
        <source>Bounds are now {widening:.1f} times as wide.</source>
        <translation>误差限现已放宽到 {widening:.1f} 倍。</translation>
    </message>
    <message>
        <source>Bounds need about {enough} fish clicked by hand (press C): {count} so far.</source>
        <translation>计算误差限需要约 {enough} 条手工标注的鱼（按 C）：现有 {count} 条。</translation>
    </message>
    <message>
        <source>Breeding</source>
        <translation>育种</translation>
    </message>
    <message>
        <source>Breeding value</source>
        <translation>育种值</translation>
    </message>
    <message>
        <source>COCO keypoints (*.json)</source>
        <translation>COCO 关键点 (*.json)</translation>
    </message>
    <message>
        <source>CSV or Excel table (*.csv *.xlsx)</source>
        <translation>CSV 或 Excel 表格 (*.csv *.xlsx)</translation>
    </message>
    <message>
        <source>CSV table (*.csv)</source>
        <translation>CSV 表格 (*.csv)</translation>
    </message>
    <message>
        <source>CULL</source>
        <translation>淘汰</translation>
    </message>
    <message>
        <source>CV, %</source>
        <translation>变异系数（%）</translation>
    </message>
    <message>
        <source>Calibrate</source>
        <translation>标定</translation>
    </message>
    <message>
        <source>Calibrate again</source>
        <translation>重新标定</translation>
    </message>
    <message>
        <source>Calibrate again. Until then, fish get no millimetres.</source>
        <translation>请重新标定。在此之前，鱼没有毫米值。</translation>
    </message>
    <message>
        <source>Calibrate again: until then, new fish get no millimetres.</source>
        <translation>请重新标定：在此之前，新采集的鱼没有毫米数据。</translation>
    </message>
    <message>
        <source>Calibrated</source>
        <translation>已标定</translation>
    </message>
    <message>
        <source>Calibrated photo</source>
        <translation>已标定的照片</translation>
    </message>
    <message>
        <source>Calibration</source>
        <translation>标定</translation>
    </message>
    <message>
        <source>Calibration {number}, {time}, {size[0]} x {size[1]}</source>
        <translation>标定 {number}，{time}，{size[0]} x {size[1]}</translation>
    </message>
    <message>
        <source>Calibrations (*.json)</source>
        <translation>标定文件 (*.json)</translation>
    </message>
    <message>
        <source>Calibrations (*.json);;All files (*)</source>
        <translation>标定文件 (*.json);;所有文件 (*)</translation>
    </message>
    <message>
        <source>Caliper readings</source>
        <translation>卡尺读数</translation>
    </message>
    <message>
        <source>Calipers</source>
        <translation>卡尺比对</translation>
    </message>
    <message>
        <source>Camera</source>
        <translation>相机</translation>
    </message>
    <message>
        <source>Camera late</source>
        <translation>画面滞后</translation>
    </message>
    <message>
        <source>Camera moved</source>
        <translation>相机移位</translation>
    </message>
    <message>
        <source>Camera: {state}</source>
        <translation>相机：{state}</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Cancelled. Choose a tab to read the study again.</source>
        <translation>已取消。点任一选项卡可重新读取项目。</translation>
    </message>
    <message>
        <source>Cannot be right</source>
        <translation>数值不合理</translation>
    </message>
    <message>
        <source>Cannot export to {path}. Choose a folder outside the images.</source>
        <translation>无法导出到 {path}。请选择图像文件夹之外的位置。</translation>
    </message>
    <message>
        <source>Cannot open the camera {name}. Close any other program that uses it, and allow camera access in the system&apos;s privacy settings.</source>
        <translation>无法打开相机 {name}。请关闭其他正在使用它的程序，并在系统的隐私设置中允许访问相机。</translation>
    </message>
    <message>
        <source>Cannot open the camera {name}. Close the maker&apos;s program and any other that uses it.</source>
        <translation>无法打开相机 {name}。请关闭厂商软件及其他正在使用它的程序。</translation>
    </message>
    <message>
        <source>Cannot open the port {port}: {cause}. Check its name, the baud rate and the cable.</source>
        <translation>无法打开串口 {port}：{cause}。请检查名称、波特率和连接线。</translation>
    </message>
    <message>
        <source>Cannot read the calibration {path}: {cause}. Check the name and the folder.</source>
        <translation>无法读取标定文件 {path}：{cause}。请检查文件名和文件夹。</translation>
    </message>
    <message>
        <source>Cannot read the photo {path}: {cause}. Check that it is there, or restore it from a backup.</source>
        <translation>无法读取照片 {path}：{cause}。请确认它还在，或从备份恢复。</translation>
    </message>
    <message>
        <source>Cannot read the recording {path}: {cause}. Choose another file.</source>
        <translation>无法读取录制文件 {path}：{cause}。请另选文件。</translation>
    </message>
    <message>
        <source>Cannot read {path}: {cause}. Check that it is there, and that it is a study or a backup.</source>
        <translation>无法读取 {path}：{cause}。请确认它存在，且是项目或备份。</translation>
    </message>
    <message>
        <source>Cannot read {path}: {cause}. Check the name and the folder.</source>
        <translation>无法读取 {path}：{cause}。请检查文件名和文件夹。</translation>
    </message>
    <message>
        <source>Cannot record to {path}: {cause}. Choose a folder that can be written to and has room.</source>
        <translation>无法录制到 {path}：{cause}。请选择可写且空间足够的文件夹。</translation>
    </message>
    <message>
        <source>Cannot save in {folder}. Check that its drive is connected and has room.</source>
        <translation>无法保存到 {folder}。请检查磁盘是否已连接、是否还有空间。</translation>
    </message>
    <message>
        <source>Cannot use {path}: {cause}. Check its name, its drive and who may open it.</source>
        <translation>无法使用 {path}：{cause}。请检查名称、磁盘和访问权限。</translation>
    </message>
    <message>
        <source>Cannot watch the folder {path}: {cause}. Connect its drive, or choose another folder.</source>
        <translation>无法监视文件夹 {path}：{cause}。请连接其磁盘，或另选文件夹。</translation>
    </message>
    <message>
        <source>Cannot write in {folder}: {cause}. Use a folder that is not read-only, on a disk with room.</source>
        <translation>无法写入 {folder}：{cause}。请使用非只读、磁盘空间足够的文件夹。</translation>
    </message>
    <message>
        <source>Cannot write to {path}. Check that its drive is connected and its folder is not read-only.</source>
        <translation>无法写入 {path}。请确认磁盘已连接，且文件夹不是只读的。</translation>
    </message>
    <message>
        <source>Cannot write {path}: {cause}. Close it if Excel or another program has it open, and check that the folder exists, can be written to and has room.</source>
        <translation>无法写入 {path}：{cause}。如果 Excel 等程序正打开它，请先关闭，并确认文件夹存在、可写且空间足够。</translation>
    </message>
    <message>
        <source>Canonical correlation</source>
        <translation>典型相关系数</translation>
    </message>
    <message>
        <source>Canonical variates</source>
        <translation>典型变量</translation>
    </message>
    <message>
        <source>Capture</source>
        <translation>采集</translation>
    </message>
    <message>
        <source>Cells that could not be read are kept as notes ({count}): {names}.</source>
        <translation>无法读取的单元格已保存为备注（{count} 个）：{names}。</translation>
    </message>
    <message>
        <source>Centroid size (mm)</source>
        <translation>质心大小 (mm)</translation>
    </message>
    <message>
        <source>Chance %</source>
        <translation>随机水平（%）</translation>
    </message>
    <message>
        <source>Chance, by always naming the commonest class, is {chance:.1%}.</source>
        <translation>随机水平（总是判为最常见的等级）为 {chance:.1%}。</translation>
    </message>
    <message>
        <source>Check</source>
        <translation>检查项</translation>
    </message>
    <message>
        <source>Check a known length</source>
        <translation>校验已知长度</translation>
    </message>
    <message>
        <source>Check again</source>
        <translation>重新检查</translation>
    </message>
    <message>
        <source>Check clock</source>
        <translation>检查时钟</translation>
    </message>
    <message>
        <source>Check points {first} and {second}: a fish has them the other way round.</source>
        <translation>请核对点 {first} 和 {second}：两点的位置应该反过来。</translation>
    </message>
    <message>
        <source>Check the camera in Set up, or choose Weight only.</source>
        <translation>请在“设备”页检查相机，或选择“只称重”。</translation>
    </message>
    <message>
        <source>Check the fish that lost much of their mass between two days: {names}.</source>
        <translation>请核对两次测量之间体质量大幅下降的鱼：{names}。</translation>
    </message>
    <message>
        <source>Check the fish whose points are out of anatomical order: {names}.</source>
        <translation>请核对各点不符合解剖顺序的鱼：{names}。</translation>
    </message>
    <message>
        <source>Check the points</source>
        <translation>请核对各点</translation>
    </message>
    <message>
        <source>Check the scale in Set up, or type the weight below.</source>
        <translation>请到“设备”页检查电子秤，或在下方输入重量。</translation>
    </message>
    <message>
        <source>Check the study</source>
        <translation>检查项目文件</translation>
    </message>
    <message>
        <source>Check these values, which are far from the rest: {ids}.</source>
        <translation>这些鱼的数值远离其余个体，请核对：{ids}。</translation>
    </message>
    <message>
        <source>Check {first} and {second}: a fish usually has them the other way round.</source>
        <translation>请核对 {first} 和 {second}：两点的位置通常是反过来的。</translation>
    </message>
    <message>
        <source>Check {traits}</source>
        <translation>请检查 {traits}</translation>
    </message>
    <message>
        <source>Checking</source>
        <translation>正在检查</translation>
    </message>
    <message>
        <source>Checking the study</source>
        <translation>正在检查项目文件</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>正在检查…</translation>
    </message>
    <message>
        <source>Checks</source>
        <translation>质检</translation>
    </message>
    <message>
        <source>Choose a backup</source>
        <translation>选择备份</translation>
    </message>
    <message>
        <source>Choose a calibration, or millimetres per pixel.</source>
        <translation>请选择一个标定，或每像素毫米数。</translation>
    </message>
    <message>
        <source>Choose a camera.</source>
        <translation>请选择相机。</translation>
    </message>
    <message>
        <source>Choose a file</source>
        <translation>选择文件</translation>
    </message>
    <message>
        <source>Choose a folder to import</source>
        <translation>选择要导入的文件夹</translation>
    </message>
    <message>
        <source>Choose a protocol</source>
        <translation>选择测量方案</translation>
    </message>
    <message>
        <source>Choose a saved model</source>
        <translation>选择保存的模型</translation>
    </message>
    <message>
        <source>Choose a scale in Set up.</source>
        <translation>请到“设备”页选择电子秤。</translation>
    </message>
    <message>
        <source>Choose a table</source>
        <translation>选择表格</translation>
    </message>
    <message>
        <source>Choose backups to merge</source>
        <translation>选择要合并的备份</translation>
    </message>
    <message>
        <source>Choose before marking begins. A protocol that lacks a marked landmark is refused.</source>
        <translation>请在开始标注前选择。缺少已标注特征点的方案不能使用。</translation>
    </message>
    <message>
        <source>Choose its unit (--column &quot;mass_g={header}&quot;, or mass_kg, mass_mg, mass_lb or mass_jin).</source>
        <translation>请选择它的单位（--column &quot;mass_g={header}&quot;，或 mass_kg、mass_mg、mass_lb、mass_jin）。</translation>
    </message>
    <message>
        <source>Choose only one of these: the paper&apos;s study, all methods, or methods by name.</source>
        <translation>论文的做法、全部方法、按名称指定方法，三者只能选一。</translation>
    </message>
    <message>
        <source>Choose or type a port</source>
        <translation>选择或输入串口</translation>
    </message>
    <message>
        <source>Choose photos, landmark files or tables</source>
        <translation>选择照片、特征点文件或表格</translation>
    </message>
    <message>
        <source>Choose the</source>
        <translation>选出</translation>
    </message>
    <message>
        <source>Choose the columns to show…</source>
        <translation>选择要显示的列…</translation>
    </message>
    <message>
        <source>Choose the damaged study&apos;s folder</source>
        <translation>选择已损坏项目的文件夹</translation>
    </message>
    <message>
        <source>Choose the groups and the features, then press Analyse.</source>
        <translation>选好组别和特征，然后点“分析”。</translation>
    </message>
    <message>
        <source>Choose the other study&apos;s folder</source>
        <translation>选择另一个项目的文件夹</translation>
    </message>
    <message>
        <source>Choose the photo of the board on the plate</source>
        <translation>选择标定板放在秤盘上的照片</translation>
    </message>
    <message>
        <source>Choose the study&apos;s folder</source>
        <translation>选择项目文件夹</translation>
    </message>
    <message>
        <source>Choose the tilted views</source>
        <translation>选择倾斜拍摄的标定图</translation>
    </message>
    <message>
        <source>Choose the unit that was used when the scale was set.</source>
        <translation>请选择当初设定比例尺时所用的单位。</translation>
    </message>
    <message>
        <source>Choose the unit…</source>
        <translation>请选择单位…</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>请选择…</translation>
    </message>
    <message>
        <source>Chosen</source>
        <translation>选中</translation>
    </message>
    <message>
        <source>Chosen: {chosen} of the {passed} fish that pass the limits, among {fish}.</source>
        <translation>共 {fish} 尾，{passed} 尾符合限定条件，选中 {chosen} 尾。</translation>
    </message>
    <message>
        <source>Classified fish</source>
        <translation>判别结果</translation>
    </message>
    <message>
        <source>Classified photos</source>
        <translation>照片判别结果</translation>
    </message>
    <message>
        <source>Classified {count} of {total} photos. The model scored {accuracy} held out; chance is {chance}.</source>
        <translation>共 {total} 张照片，已判别 {count} 张。模型的测试正确率为 {accuracy}，随机水平为 {chance}。</translation>
    </message>
    <message>
        <source>Classified {count} of {total} rows. The model scored {accuracy} held out; chance is {chance}.</source>
        <translation>共 {total} 行，已判别 {count} 行。模型的测试正确率为 {accuracy}，随机水平为 {chance}。</translation>
    </message>
    <message>
        <source>Classifying</source>
        <translation>正在判别</translation>
    </message>
    <message>
        <source>Classify…</source>
        <translation>判别…</translation>
    </message>
    <message>
        <source>Clear plate</source>
        <translation>请清盘</translation>
    </message>
    <message>
        <source>Clear point</source>
        <translation>清除此点</translation>
    </message>
    <message>
        <source>Click a method for its matrix, a cell to ring its fish, or a point to see that fish.</source>
        <translation>点击方法可看其混淆矩阵，点击格子可圈出其中的鱼，点击散点可查看该鱼。</translation>
    </message>
    <message>
        <source>Click a second tick, as far from the first as you can.</source>
        <translation>点击第二条刻度线，尽量远离第一条。</translation>
    </message>
    <message>
        <source>Click a tick on the ruler.</source>
        <translation>点击尺子上的一条刻度线。</translation>
    </message>
    <message>
        <source>Click each further point and type its name. Double-click a name to change it.</source>
        <translation>依次点击其余各点并输入名称。双击名称可修改。</translation>
    </message>
    <message>
        <source>Click for the order in which the fish were added.</source>
        <translation>点击可按添加的先后排序。</translation>
    </message>
    <message>
        <source>Click the base of the tail fin.</source>
        <translation>点击尾鳍基部。</translation>
    </message>
    <message>
        <source>Click the tip of the snout.</source>
        <translation>点击吻端。</translation>
    </message>
    <message>
        <source>Click two corners of the simulated board, the known length apart. A square is {size:g} mm.</source>
        <translation>点击模拟标定板上的两个角点，间距等于已知长度。每格 {size:g} mm。</translation>
    </message>
    <message>
        <source>Click two marks that are farther apart, and away from the very corners of the picture.</source>
        <translation>请点击相距更远的两条刻度线，并避开画面的角落。</translation>
    </message>
    <message>
        <source>Click two ticks on the ruler, at least {span} pixels apart.</source>
        <translation>点击尺子上的两条刻度线，间距至少 {span} 像素。</translation>
    </message>
    <message>
        <source>Click {point}</source>
        <translation>请点 {point}</translation>
    </message>
    <message>
        <source>Click: place · Drag: move · Wheel, + −: zoom · Right drag: pan · F: fit · Z: zoom to fish · Arrows: nudge 1 px (Shift 0.1, Ctrl 10) · A: absent · Del: clear · Tab: next point · Esc: cancel · Enter: confirm · Space: next unmarked · PgUp, PgDn: previous, next · Ctrl+Z, Ctrl+Y: undo, redo · O: outline · R: ruler</source>
        <translation>单击：放置 · 拖动：移动 · 滚轮、+ −：缩放 · 右键拖动：平移 · F：适合窗口 · Z：放大到鱼 · 方向键：微调 1 像素（Shift 0.1，Ctrl 10） · A：缺失 · Del：清除 · Tab：下一点 · Esc：取消 · Enter：确认 · 空格：下一条未标注的鱼 · PgUp、PgDn：上一条、下一条 · Ctrl+Z、Ctrl+Y：撤销、重做 · O：轮廓 · R：尺子</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Close and lose it</source>
        <translation>放弃并关闭</translation>
    </message>
    <message>
        <source>Close the study</source>
        <translation>关闭项目</translation>
    </message>
    <message>
        <source>Cluster tree (UPGMA)</source>
        <translation>聚类树（UPGMA）</translation>
    </message>
    <message>
        <source>Column</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Column {name} was left out: {reason}.</source>
        <translation>{name} 列未采用：{reason}。</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Columns are read as you chose for an earlier file with these headers.</source>
        <translation>各列按您上次为相同表头的文件所作的选择读取。</translation>
    </message>
    <message>
        <source>Columns not used</source>
        <translation>未采用的列</translation>
    </message>
    <message>
        <source>Columns not used ({reason}): {names}.</source>
        <translation>未采用的列（{reason}）：{names}。</translation>
    </message>
    <message>
        <source>Columns that name no unit were read as grams: {names}.</source>
        <translation>未注明单位的列已按克读取：{names}。</translation>
    </message>
    <message>
        <source>Columns that were left out: {names}.</source>
        <translation>未导入的列：{names}。</translation>
    </message>
    <message>
        <source>Columns: {columns}.</source>
        <translation>列：{columns}。</translation>
    </message>
    <message>
        <source>Comments that belong to no one fish were left out: {names}.</source>
        <translation>不属于某一条鱼的批注已略去：{names}。</translation>
    </message>
    <message>
        <source>Compare by</source>
        <translation>比较依据</translation>
    </message>
    <message>
        <source>Comparing</source>
        <translation>正在比较</translation>
    </message>
    <message>
        <source>Component</source>
        <translation>主成分</translation>
    </message>
    <message>
        <source>Condition K</source>
        <translation>肥满度 K</translation>
    </message>
    <message>
        <source>Condition relative to the fit</source>
        <translation>相对肥满度</translation>
    </message>
    <message>
        <source>Confidence is the chance that the group is right. It assumes that the groups are as common as in the model&apos;s fish, and that each fish is of one of them. Another stock is noticed only in a set of fish, and not if it looks just like a known one.</source>
        <translation>置信度是判别正确的概率。它假定各组的比例与建模时相同，且每尾鱼都属于其中一组。其他群体只有成批出现时才能被发现；若与已知群体十分相像，则无法发现。</translation>
    </message>
    <message>
        <source>Confirm (Enter)</source>
        <translation>确认（回车）</translation>
    </message>
    <message>
        <source>Confirm unit</source>
        <translation>确认单位</translation>
    </message>
    <message>
        <source>Conflict: {sentence}</source>
        <translation>冲突：{sentence}</translation>
    </message>
    <message>
        <source>Confusion matrix: % of each true class (row) placed in each class (column)</source>
        <translation>混淆矩阵：各实际类别（行）被判为各类别（列）的百分比</translation>
    </message>
    <message>
        <source>Confusion matrix: % of each true group (row) placed in each group (column)</source>
        <translation>混淆矩阵：各实际组别（行）被判为各组别（列）的百分比</translation>
    </message>
    <message>
        <source>Confusion, %</source>
        <translation>混淆矩阵（%）</translation>
    </message>
    <message>
        <source>Confusion, %: {method}</source>
        <translation>混淆矩阵（%）：{method}</translation>
    </message>
    <message>
        <source>Connecting…</source>
        <translation>正在连接…</translation>
    </message>
    <message>
        <source>Coordinates are in centroid sizes, with x from head to tail.</source>
        <translation>坐标以质心大小为单位，x 轴从头指向尾。</translation>
    </message>
    <message>
        <source>Copied {count} fish.</source>
        <translation>已复制 {count} 尾鱼。</translation>
    </message>
    <message>
        <source>Copies of a photo that is in the study were left out: {names}.</source>
        <translation>与项目中照片重复的副本未导入：{names}。</translation>
    </message>
    <message>
        <source>Copy for a spreadsheet</source>
        <translation>复制（可粘贴到电子表格）</translation>
    </message>
    <message>
        <source>Copying</source>
        <translation>正在复制</translation>
    </message>
    <message>
        <source>Correct for size (allometry)</source>
        <translation>校正个体大小（异速生长）</translation>
    </message>
    <message>
        <source>Correlations</source>
        <translation>相关系数</translation>
    </message>
    <message>
        <source>Counting seeds</source>
        <translation>正在数种子</translation>
    </message>
    <message>
        <source>Create the study</source>
        <translation>创建项目</translation>
    </message>
    <message>
        <source>Cumulative</source>
        <translation>累计</translation>
    </message>
    <message>
        <source>Curves</source>
        <translation>曲线</translation>
    </message>
    <message>
        <source>Curves are kept for TPS exports, and give no traits: {names}.</source>
        <translation>曲线会保留供导出 TPS，不用于计算性状：{names}。</translation>
    </message>
    <message>
        <source>Dam</source>
        <translation>母本</translation>
    </message>
    <message>
        <source>Damaged. Before the repair it read: {values}</source>
        <translation>已损坏。修复前的读数：{values}</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>Data and settings</source>
        <translation>数据与设置</translation>
    </message>
    <message>
        <source>Date</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>Day check</source>
        <translation>每日检查</translation>
    </message>
    <message>
        <source>Day of the month</source>
        <translation>日</translation>
    </message>
    <message>
        <source>Days since {day}</source>
        <translation>自 {day} 起的天数</translation>
    </message>
    <message>
        <source>Default</source>
        <translation>默认</translation>
    </message>
    <message>
        <source>Detail</source>
        <translation>信息项</translation>
    </message>
    <message>
        <source>Details that change between days are kept as notes on the day: {names}.</source>
        <translation>各次测量间有变化的信息已保存为当日备注：{names}。</translation>
    </message>
    <message>
        <source>Determination coefficients</source>
        <translation>决定系数</translation>
    </message>
    <message>
        <source>Direct</source>
        <translation>直接作用</translation>
    </message>
    <message>
        <source>Direction</source>
        <translation>方向</translation>
    </message>
    <message>
        <source>Discard last (F8)</source>
        <translation>作废上一尾（F8）</translation>
    </message>
    <message>
        <source>Discriminant functions</source>
        <translation>判别函数</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>知道了</translation>
    </message>
    <message>
        <source>Display</source>
        <translation>显示</translation>
    </message>
    <message>
        <source>Distance from the mean shape</source>
        <translation>与平均体形的距离</translation>
    </message>
    <message>
        <source>Distances between groups</source>
        <translation>组间距离</translation>
    </message>
    <message>
        <source>Divide by</source>
        <translation>除以</translation>
    </message>
    <message>
        <source>Divided by</source>
        <translation>除以</translation>
    </message>
    <message>
        <source>Done again: {step}.</source>
        <translation>已重做：{step}。</translation>
    </message>
    <message>
        <source>Done: {step}. Ctrl+Z takes it back.</source>
        <translation>已完成：{step}。按 Ctrl+Z 可撤销。</translation>
    </message>
    <message>
        <source>Doubtful points: {count}</source>
        <translation>存疑的点：{count} 个</translation>
    </message>
    <message>
        <source>Drag the line onto the edge of the body, without the fins. Zoom in to move a shorter part.</source>
        <translation>把线拖到鱼体边缘，不含鳍。放大后可移动更短的一段。</translation>
    </message>
    <message>
        <source>Drag what is wrong, then press Enter to confirm.</source>
        <translation>拖动不对的点，再按回车确认。</translation>
    </message>
    <message>
        <source>Draws: {draws}, each of about {training:.0f} training and {test:.0f} test images.</source>
        <translation>抽样 {draws} 次，每次约 {training:.0f} 张训练图像、{test:.0f} 张测试图像。</translation>
    </message>
    <message>
        <source>Dry the plate. Lay the board where the fish will lie, facing the camera, and take your hands away.

It must lie flat all over: a gap of 1&#xa0;mm changes every length by about 0.2%.</source>
        <translation>擦干秤盘。把标定板放在放鱼的位置，图案朝向相机，然后把手移开。

标定板必须处处贴平：1&#xa0;mm 的间隙会使所有长度偏差约 0.2%。</translation>
    </message>
    <message>
        <source>Each</source>
        <translation>单个</translation>
    </message>
    <message>
        <source>Each column was read as a fish, and is counted as a line.</source>
        <translation>每一列按一尾鱼读取，并按一行计数。</translation>
    </message>
    <message>
        <source>Each fish by</source>
        <translation>每尾鱼取</translation>
    </message>
    <message>
        <source>Each fish&apos;s scores on the components</source>
        <translation>每尾鱼的主成分得分</translation>
    </message>
    <message>
        <source>Each frame of a video became a fish: {names}.</source>
        <translation>视频的每一帧都记为一尾鱼：{names}。</translation>
    </message>
    <message>
        <source>Each kind of value under {header} was read as a column.</source>
        <translation>{header} 列中的每一种指标各读作一列。</translation>
    </message>
    <message>
        <source>Each measurement</source>
        <translation>每次测量</translation>
    </message>
    <message>
        <source>Each pair has the verdict&apos;s test, with Holm&apos;s correction for the number of pairs.</source>
        <translation>每两组采用与结论相同的检验，并按比较次数作 Holm 校正。</translation>
    </message>
    <message>
        <source>Each photo is aligned by its landmarks and cut down to the middle of the flank, in grey and at one brightness. Uneven light and shadows remain: photograph all groups alike.</source>
        <translation>每张照片按特征点对齐，裁出体侧中部，转为灰度并统一亮度。光照不匀和阴影仍会保留，请在相同条件下拍摄各组。</translation>
    </message>
    <message>
        <source>Each read is noted. A new tag makes a new fish.</source>
        <translation>每次读取都会记录。新标签会新建一尾鱼。</translation>
    </message>
    <message>
        <source>Each selected record is already the only one of its fish.</source>
        <translation>所选记录都已是各自那尾鱼的唯一记录。</translation>
    </message>
    <message>
        <source>Each trait and operator</source>
        <translation>各性状、各操作员</translation>
    </message>
    <message>
        <source>Earlier mass (g)</source>
        <translation>上次体质量（g）</translation>
    </message>
    <message>
        <source>Eigenvalue</source>
        <translation>特征值</translation>
    </message>
    <message>
        <source>Empty cells took the value above them, as if merged, under: {names}.</source>
        <translation>以下列的空单元格已按合并单元格取其上方的值：{names}。</translation>
    </message>
    <message>
        <source>Equation</source>
        <translation>方程</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>误差</translation>
    </message>
    <message>
        <source>Error, %</source>
        <translation>误差（%）</translation>
    </message>
    <message>
        <source>Error, {unit}</source>
        <translation>误差（{unit}）</translation>
    </message>
    <message>
        <source>Euclidean distance, standardised</source>
        <translation>标准化欧氏距离</translation>
    </message>
    <message>
        <source>Every row was used.</source>
        <translation>所有行都已采用。</translation>
    </message>
    <message>
        <source>Examples borrowed: {count}, with {shared} of this study&apos;s {total} landmarks.</source>
        <translation>已借用 {count} 个样例，包含本项目 {total} 个特征点中的 {shared} 个。</translation>
    </message>
    <message>
        <source>Excel workbook (*.xlsx)</source>
        <translation>Excel 工作簿 (*.xlsx)</translation>
    </message>
    <message>
        <source>Expected gain in their offspring: {gains}.</source>
        <translation>子代的预期遗传进展：{gains}。</translation>
    </message>
    <message>
        <source>Expected inbreeding if they mate at random: {share:.1%}.</source>
        <translation>随机交配时的预期近交系数：{share:.1%}。</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Export all fish…</source>
        <translation>导出全部鱼…</translation>
    </message>
    <message>
        <source>Export the rows and columns shown…</source>
        <translation>导出当前显示的行和列…</translation>
    </message>
    <message>
        <source>Export the selection…</source>
        <translation>导出所选的鱼…</translation>
    </message>
    <message>
        <source>Export the table…</source>
        <translation>导出表格…</translation>
    </message>
    <message>
        <source>Exporting</source>
        <translation>正在导出</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Exposure</source>
        <translation>曝光</translation>
    </message>
    <message>
        <source>Extension network</source>
        <translation>可拓神经网络</translation>
    </message>
    <message>
        <source>Factor</source>
        <translation>因子</translation>
    </message>
    <message>
        <source>Factors: {names}.</source>
        <translation>因子：{names}。</translation>
    </message>
    <message>
        <source>Failed: the board&apos;s lengths are off by up to {error:.2%}. If it lies flat and is the board of step 1, the camera has moved: calibrate again. Until then, fish get no millimetres.</source>
        <translation>未通过：标定板的长度误差最大达 {error:.2%}。如果标定板放平了，且就是第 1 步的那块，说明相机已移位，请重新标定。在此之前，鱼没有毫米值。</translation>
    </message>
    <message>
        <source>Failed: the plate&apos;s stickers have moved. Calibrate again; until then, fish get no millimetres.</source>
        <translation>未通过：秤盘上的定位贴纸已移位。请重新标定；在此之前，鱼没有毫米数据。</translation>
    </message>
    <message>
        <source>Failed: {true:.1f} mm reads as {read:.1f} mm. Check your two clicks and that the marks touch the plate. If they are right, measure the board&apos;s squares and calibrate again.</source>
        <translation>未通过：{true:.1f} mm 读作 {read:.1f} mm。请检查两次点击的位置，以及刻度是否贴着秤盘。若都无误，请测量标定板的方格并重新标定。</translation>
    </message>
    <message>
        <source>Failed: {true:g} g reads as {read:g} g. Zero the empty plate, see that nothing touches it, and try again. If it still fails, check the unit in Set up and have the scale adjusted.</source>
        <translation>未通过：{true:g} g 称得 {read:g} g。请把空秤盘置零，确认没有东西碰到它，再试一次。仍不通过时，请到“设备”页检查单位，并请人校准电子秤。</translation>
    </message>
    <message>
        <source>Family</source>
        <translation>家系</translation>
    </message>
    <message>
        <source>Features</source>
        <translation>特征</translation>
    </message>
    <message>
        <source>Features ({count}): {names}.</source>
        <translation>特征（{count} 个）：{names}。</translation>
    </message>
    <message>
        <source>Features with commas between them, to weight the extension network. Optional.</source>
        <translation>用逗号分隔各特征，为可拓神经网络定权重。可不填。</translation>
    </message>
    <message>
        <source>Fields that have another kind or unit here got a suffix ({count}): {names}.</source>
        <translation>与本项目类型或单位不同的字段已加后缀（{count}）：{names}。</translation>
    </message>
    <message>
        <source>Figures</source>
        <translation>图</translation>
    </message>
    <message>
        <source>Finding out what will change…</source>
        <translation>正在查看将有哪些变化…</translation>
    </message>
    <message>
        <source>Finding the board</source>
        <translation>正在查找标定板</translation>
    </message>
    <message>
        <source>First values</source>
        <translation>前几个值</translation>
    </message>
    <message>
        <source>Fish</source>
        <translation>尾数</translation>
    </message>
    <message>
        <source>Fish added: {fish}. Measurements added: {measurements}. Fish updated: {updated}. Conflicts: {conflicts}.</source>
        <translation>新增 {fish} 尾鱼、{measurements} 条测量记录，更新 {updated} 尾，冲突 {conflicts} 处。</translation>
    </message>
    <message>
        <source>Fish that are in the bin stay there: {names}.</source>
        <translation>回收站中的鱼仍留在回收站：{names}。</translation>
    </message>
    <message>
        <source>Fish that had no photo got the one of their name ({count}): {names}.</source>
        <translation>原先没有照片的鱼已配上同名照片（{count} 尾）：{names}。</translation>
    </message>
    <message>
        <source>Fish that lost a measurement, landmarks or other values ({count}): {names}.</source>
        <translation>丢失了测量记录、特征点或其他数值的鱼（{count}）：{names}。</translation>
    </message>
    <message>
        <source>Fish that share a value of {columns} are not independent, so each such set counts once.</source>
        <translation>{columns} 相同的鱼并不相互独立，因此每一批只计一次。</translation>
    </message>
    <message>
        <source>Fish that show one photo, and may be one fish ({count}): {names}.</source>
        <translation>照片相同、可能是同一尾的鱼（{count}）：{names}。</translation>
    </message>
    <message>
        <source>Fish to look at</source>
        <translation>待查的鱼</translation>
    </message>
    <message>
        <source>Fish whose calibration is lost ({count}): {names}. Assign one on the Data page.</source>
        <translation>标定已丢失的鱼（{count}）：{names}。请在“数据”页指定标定。</translation>
    </message>
    <message>
        <source>Fish whose id was taken got a suffix ({count}): {names}.</source>
        <translation>编号已被占用的鱼加了后缀（{count} 尾）：{names}。</translation>
    </message>
    <message>
        <source>Fish whose values could be read, but not checked ({count}): {names}.</source>
        <translation>数值可读取但无法校验的鱼（{count}）：{names}。</translation>
    </message>
    <message>
        <source>Fish with damaged values; check them, or merge a backup ({count}): {names}.</source>
        <translation>数值已损坏的鱼，请核对或合并备份（{count}）：{names}。</translation>
    </message>
    <message>
        <source>Fish with two rows for one day keep both ({count}): {names}.</source>
        <translation>同一天有两行记录的鱼，两行均已保留（{count} 尾）：{names}。</translation>
    </message>
    <message>
        <source>Fish with values from the automatic copy; later edits may be lost ({count}): {names}.</source>
        <translation>数值取自自动副本的鱼，之后的修改可能已丢失（{count}）：{names}。</translation>
    </message>
    <message>
        <source>Fishing grounds of {year}, as the extension network predicts</source>
        <translation>可拓神经网络预报的 {year} 年渔场</translation>
    </message>
    <message>
        <source>Fit</source>
        <translation>适合窗口</translation>
    </message>
    <message>
        <source>Fix the camera and lock its focus first. Calibrate again whenever either is moved.</source>
        <translation>先固定相机并锁定对焦。相机或对焦动过之后都要重新标定。</translation>
    </message>
    <message>
        <source>Flags</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>Focus</source>
        <translation>对焦</translation>
    </message>
    <message>
        <source>Focus changed: calibrate again</source>
        <translation>对焦已改变：请重新标定</translation>
    </message>
    <message>
        <source>Focus now</source>
        <translation>立即对焦</translation>
    </message>
    <message>
        <source>Folder {path}</source>
        <translation>文件夹 {path}</translation>
    </message>
    <message>
        <source>Folders that are studies were passed over: {names}.</source>
        <translation>已跳过本身是项目的文件夹：{names}。</translation>
    </message>
    <message>
        <source>Follow the system</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>For a new stock, or to import last year&apos;s records.</source>
        <translation>用于新的鱼群，或导入往年的记录。</translation>
    </message>
    <message>
        <source>For the extension network, a row&apos;s weight halves with every {years} years of age.</source>
        <translation>在可拓神经网络中，数据每早 {years} 年，权重减半。</translation>
    </message>
    <message>
        <source>For the {count} selected fish, from {first} to {last}.</source>
        <translation>用于所选的 {count} 尾鱼，从 {first} 到 {last}。</translation>
    </message>
    <message>
        <source>For {first}.</source>
        <translation>用于 {first}。</translation>
    </message>
    <message>
        <source>Fork-tailed fish</source>
        <translation>叉尾鱼类</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>数据格式</translation>
    </message>
    <message>
        <source>From</source>
        <translation>起点</translation>
    </message>
    <message>
        <source>From now on, a tag read on the Capture page shows KEEP or CULL.</source>
        <translation>此后在“采集”页读取标签时，会显示留种或淘汰。</translation>
    </message>
    <message>
        <source>From one family, at most</source>
        <translation>每个家系最多</translation>
    </message>
    <message>
        <source>From the mean shape to {group}, magnified {factor} times</source>
        <translation>从平均形状到 {group}，放大 {factor} 倍</translation>
    </message>
    <message>
        <source>From the simulated rig: no real fish.</source>
        <translation>来自模拟测量台，不是真鱼。</translation>
    </message>
    <message>
        <source>From {count} principal components.</source>
        <translation>基于 {count} 个主成分。</translation>
    </message>
    <message>
        <source>Fulton&apos;s condition on the length in the column {name}</source>
        <translation>按 {name} 列的长度计算的 Fulton 肥满度</translation>
    </message>
    <message>
        <source>Fulton&apos;s condition: 100 times the mass in g over the cubed body length in cm</source>
        <translation>Fulton 肥满度：体质量（g）除以体长（cm）的立方，再乘以 100</translation>
    </message>
    <message>
        <source>Further markings of a photo ({count}) are kept; traits come from the first: {names}.</source>
        <translation>同一照片的其他标注（{count} 次）已保留，性状按首次标注计算：{names}。</translation>
    </message>
    <message>
        <source>Further traits</source>
        <translation>其他性状</translation>
    </message>
    <message>
        <source>Gain</source>
        <translation>增重</translation>
    </message>
    <message>
        <source>Gain (mm/day)</source>
        <translation>日增长 (mm/天)</translation>
    </message>
    <message>
        <source>Give a calibration or millimetres per pixel, not both.</source>
        <translation>标定和每像素毫米数只能指定一个。</translation>
    </message>
    <message>
        <source>Give a tolerance from {least:g} to {most:g}% of body length.</source>
        <translation>容差应为体长的 {least:g}% 到 {most:g}%。</translation>
    </message>
    <message>
        <source>Give at least one trait a weight other than 0.</source>
        <translation>至少要有一个性状的权重不为 0。</translation>
    </message>
    <message>
        <source>Give p, q and s as numbers.</source>
        <translation>p、q 和 s 须为数字。</translation>
    </message>
    <message>
        <source>Give the board&apos;s thickness in mm, from 0 to {most:g}.</source>
        <translation>请以 mm 为单位输入标定板厚度，范围为 0 至 {most:g}。</translation>
    </message>
    <message>
        <source>Give the share of noisy images as a number from 0 to 1.</source>
        <translation>加噪图像的比例请写 0 到 1 之间的数。</translation>
    </message>
    <message>
        <source>Give the size as width x height, such as 50x30, each from {least} to {most} pixels.</source>
        <translation>尺寸请写成宽 x 高（如 50x30），每边 {least} 至 {most} 像素。</translation>
    </message>
    <message>
        <source>Give the training size as a share, such as 0.7, or as images a class, such as 8.</source>
        <translation>训练量请写成比例（如 0.7）或每类图像数（如 8）。</translation>
    </message>
    <message>
        <source>Gives {size}</source>
        <translation>实际输出 {size}</translation>
    </message>
    <message>
        <source>Glare</source>
        <translation>反光</translation>
    </message>
    <message>
        <source>Glare hides the outline. Move the fish or the lamp.</source>
        <translation>反光遮住了轮廓。请移动鱼或灯。</translation>
    </message>
    <message>
        <source>Go back</source>
        <translation>返回</translation>
    </message>
    <message>
        <source>Go on with my sample</source>
        <translation>继续我的样本</translation>
    </message>
    <message>
        <source>Go on with one that you have.</source>
        <translation>继续已有的项目。</translation>
    </message>
    <message>
        <source>Go to Capture</source>
        <translation>前往采集</translation>
    </message>
    <message>
        <source>Good: the fit leaves about {doubt:.2f} mm of doubt in {length} mm on the plate.</source>
        <translation>良好：秤盘上每 {length} mm 的拟合不确定度约为 {doubt:.2f} mm。</translation>
    </message>
    <message>
        <source>Gradient boosting</source>
        <translation>梯度提升</translation>
    </message>
    <message>
        <source>Greatest</source>
        <translation>最大值</translation>
    </message>
    <message>
        <source>Grew {gain_g:+.4g} g in the {days} days from {day}: {rate:.2f}% a day</source>
        <translation>自 {day} 起 {days} 天增重 {gain_g:+.4g} g：每天 {rate:.2f}%</translation>
    </message>
    <message>
        <source>Gross outliers were left out. Check them: {names}.</source>
        <translation>已排除明显的异常值，请核对：{names}。</translation>
    </message>
    <message>
        <source>Group</source>
        <translation>组别</translation>
    </message>
    <message>
        <source>Group analysis of {source}</source>
        <translation>{source} 的组间分析</translation>
    </message>
    <message>
        <source>Group and {columns} cannot be told apart: they change together, so their effects are confounded.</source>
        <translation>组别与 {columns} 无法区分：二者同时变化，其效应相互混杂。</translation>
    </message>
    <message>
        <source>Group mean, in standard deviations from the average</source>
        <translation>组均值与总平均之差（以标准差为单位）</translation>
    </message>
    <message>
        <source>Group names exactly as typed</source>
        <translation>组名严格按原样区分</translation>
    </message>
    <message>
        <source>Groups</source>
        <translation>组别</translation>
    </message>
    <message>
        <source>Groups in {column}: {groups}.</source>
        <translation>{column} 中的组：{groups}。</translation>
    </message>
    <message>
        <source>Groups that share a letter in a row were not shown to differ: Tukey&apos;s test at 0.05 on the independent units, for the traits whose ANOVA passes Holm&apos;s correction.</source>
        <translation>同一行中字母相同的组未显示差异：对方差分析通过 Holm 校正的性状，按独立单元作 Tukey 检验（0.05 水平）。</translation>
    </message>
    <message>
        <source>Groups {first} and {second} were marked by different people, so a difference between them may be one between operators. Let each person mark some fish of every group.</source>
        <translation>{first} 组和 {second} 组由不同的人标注，组间差异可能只是操作员之间的差异。请让每个人都标注各组的一部分鱼。</translation>
    </message>
    <message>
        <source>Groups {first} and {second} were marked on different days, so a difference between them may be a drift in marking. Mark some fish of every group on each day.</source>
        <translation>{first} 组和 {second} 组在不同日期标注，组间差异可能只是标注习惯的变化。请每天都标注各组的一部分鱼。</translation>
    </message>
    <message>
        <source>Growth</source>
        <translation>生长</translation>
    </message>
    <message>
        <source>Growth of each fish</source>
        <translation>个体生长</translation>
    </message>
    <message>
        <source>Guide</source>
        <translation>使用指南</translation>
    </message>
    <message>
        <source>Guides</source>
        <translation>辅助线</translation>
    </message>
    <message>
        <source>Hands off</source>
        <translation>手拿开</translation>
    </message>
    <message>
        <source>Hands off the plate.</source>
        <translation>手不要碰秤盘。</translation>
    </message>
    <message>
        <source>Hands-free</source>
        <translation>自动保存</translation>
    </message>
    <message>
        <source>Hands-free saves a fish only once its tag has been read.</source>
        <translation>读到标签之后才自动保存。</translation>
    </message>
    <message>
        <source>Hatch date</source>
        <translation>孵化日期</translation>
    </message>
    <message>
        <source>Header on line</source>
        <translation>表头所在行</translation>
    </message>
    <message>
        <source>Height: 0 on the glass, 0.5 at the back or belly</source>
        <translation>高度：贴玻璃为 0，背缘或腹缘为 0.5</translation>
    </message>
    <message>
        <source>Heritability of {trait}: {h2:.3f} ± {se:.3f}, by an animal model adjusted for {effects}.</source>
        <translation>{trait} 的遗传力：{h2:.3f} ± {se:.3f}（动物模型，校正因素：{effects}）。</translation>
    </message>
    <message>
        <source>Hex</source>
        <translation>十六进制</translation>
    </message>
    <message>
        <source>Hide suggestions</source>
        <translation>隐藏建议点</translation>
    </message>
    <message>
        <source>High</source>
        <translation>高</translation>
    </message>
    <message>
        <source>Hold as it is</source>
        <translation>保持当前值</translation>
    </message>
    <message>
        <source>Hold still</source>
        <translation>请勿动</translation>
    </message>
    <message>
        <source>Hold still…</source>
        <translation>请保持不动…</translation>
    </message>
    <message>
        <source>Hold the board above the plate, facing the camera and tilted by 20 to 30 degrees, and keep it still: a view is taken by itself. Tilt it each way, and reach the cells of the picture that have no tick.</source>
        <translation>把标定板举在秤盘上方，图案朝向相机，倾斜 20 至 30 度并保持不动：程序会自动拍摄。向各个方向倾斜，并覆盖画面中尚未打勾的格子。</translation>
    </message>
    <message>
        <source>Holds</source>
        <translation>内容</translation>
    </message>
    <message>
        <source>Hollow: the catch fell in another class</source>
        <translation>空心：实际渔获属于其他等级</translation>
    </message>
    <message>
        <source>How many divisions a steady weight may flicker either way.</source>
        <translation>重量上下跳动不超过几个分度仍算稳定。</translation>
    </message>
    <message>
        <source>How many fish?</source>
        <translation>抽多少尾？</translation>
    </message>
    <message>
        <source>ICA with naive Bayes</source>
        <translation>ICA + 朴素贝叶斯</translation>
    </message>
    <message>
        <source>Id</source>
        <translation>编号</translation>
    </message>
    <message>
        <source>Id or tag; empty for the last fish</source>
        <translation>编号或标签号；留空为上一尾</translation>
    </message>
    <message>
        <source>Ids have _ in place of signs that MorphoJ cannot read: {names}.</source>
        <translation>编号中 MorphoJ 无法读取的符号已改为 _：{names}。</translation>
    </message>
    <message>
        <source>Ids have some small letters, or geomorph could not read the file: {names}.</source>
        <translation>部分编号改用了小写字母，否则 geomorph 无法读取该文件：{names}。</translation>
    </message>
    <message>
        <source>Ids repeat, so each now begins with its {column}, as in {id}.</source>
        <translation>编号有重复，因此每个编号前已加上其{column}，如 {id}。</translation>
    </message>
    <message>
        <source>Ids that differ only in capitals or leading zeros are one fish: {names}.</source>
        <translation>仅大小写或前导零不同的编号视为同一条鱼：{names}。</translation>
    </message>
    <message>
        <source>Ids that stand on two different rows got a suffix ({count}): {names}.</source>
        <translation>出现在两个不同行的编号已加后缀（{count} 个）：{names}。</translation>
    </message>
    <message>
        <source>Ids that were not in the study became new fish ({count}): {names}.</source>
        <translation>项目中没有的编号已作为新鱼添加（{count} 尾）：{names}。</translation>
    </message>
    <message>
        <source>Ids were matched by their tag: {names}.</source>
        <translation>以下编号是按标签匹配的：{names}。</translation>
    </message>
    <message>
        <source>Ids were matched despite their spelling: {names}.</source>
        <translation>以下编号写法不同，但已匹配：{names}。</translation>
    </message>
    <message>
        <source>If all is well, Space saves it, flagged.</source>
        <translation>确认无误可按空格键保存，记录会带上提示。</translation>
    </message>
    <message>
        <source>If they are other fish, make the ids a column of your own (--column field=HEADER). If they are the same, choose the role id for them yourself (--column id=HEADER).</source>
        <translation>如果是不同的鱼，请把编号列设为自定义列（--column field=HEADER）。如果是同一批鱼，请手动把该列的用途选为编号（--column id=HEADER）。</translation>
    </message>
    <message>
        <source>Images were split one by one. If several show one fish or video, the scores are too high: group them.</source>
        <translation>图像是逐张划分的。如果多张来自同一尾鱼或同一段视频，得分会偏高，请把它们归组。</translation>
    </message>
    <message>
        <source>Import</source>
        <translation>导入</translation>
    </message>
    <message>
        <source>Import this sheet</source>
        <translation>导入此工作表</translation>
    </message>
    <message>
        <source>Import {name} and {count} more.</source>
        <translation>导入 {name} 及另外 {count} 项。</translation>
    </message>
    <message>
        <source>Import {name}.</source>
        <translation>导入 {name}。</translation>
    </message>
    <message>
        <source>Imported as</source>
        <translation>导入时的名称</translation>
    </message>
    <message>
        <source>Importing</source>
        <translation>正在导入</translation>
    </message>
    <message>
        <source>Inbreeding of offspring (%)</source>
        <translation>子代近交系数 (%)</translation>
    </message>
    <message>
        <source>Independent unit</source>
        <translation>独立单元</translation>
    </message>
    <message>
        <source>Index</source>
        <translation>选择指数</translation>
    </message>
    <message>
        <source>Indirect, total</source>
        <translation>间接作用总和</translation>
    </message>
    <message>
        <source>Inner corners are where four squares meet. Measure across ten squares of the print and divide by ten: every length depends on it.</source>
        <translation>内角点是四个方格相交的点。在打印件上量出十个方格的总长，再除以十：所有长度都以它为准。</translation>
    </message>
    <message>
        <source>Inner corners, long side</source>
        <translation>长边内角点数</translation>
    </message>
    <message>
        <source>Inner corners, short side</source>
        <translation>短边内角点数</translation>
    </message>
    <message>
        <source>Interval</source>
        <translation>间隔</translation>
    </message>
    <message>
        <source>It can be edited, filtered, analysed and exported.</source>
        <translation>该列可以编辑、筛选、分析和导出。</translation>
    </message>
    <message>
        <source>It counts only under a camera above.</source>
        <translation>仅在相机位于上方时起作用。</translation>
    </message>
    <message>
        <source>It is measured at once on every marked fish.</source>
        <translation>所有已标注的鱼会立即算出该距离。</translation>
    </message>
    <message>
        <source>It is much like an earlier fish. If it is the same, press F8.</source>
        <translation>它很像前面的一尾。如果是同一尾，请按 F8。</translation>
    </message>
    <message>
        <source>It is not clear which column is the body mass, so these are kept as columns of your own: {names}. To use one, give it the role mass (--column mass=HEADER).</source>
        <translation>无法确定哪一列是体质量，以下各列已保存为自定义列：{names}。如需使用其中一列，请将其用途设为体质量（--column mass=列名）。</translation>
    </message>
    <message>
        <source>It is not offered to {count} fish captured after the camera moved: no stickers show that it fits.</source>
        <translation>相机移动后采集的 {count} 尾鱼不能使用此标定：没有定位贴纸表明它适用。</translation>
    </message>
    <message>
        <source>It is of the simulated rig.</source>
        <translation>这是模拟测量台的标定。</translation>
    </message>
    <message>
        <source>It is {size[0]} x {size[1]} pixels, and the others are {usual[0]} x {usual[1]}.</source>
        <translation>这张是 {size[0]} x {size[1]} 像素，其他是 {usual[0]} x {usual[1]}。</translation>
    </message>
    <message>
        <source>It repeats {name}.</source>
        <translation>与{name}重复。</translation>
    </message>
    <message>
        <source>It shows {seen[0]} x {seen[1]} inner corners, not {wanted[0]} x {wanted[1]}: part of the board is out of sight, or the board size is wrong.</source>
        <translation>看到的内角点是 {seen[0]} x {seen[1]}，而不是 {wanted[0]} x {wanted[1]}：标定板没有完整露出，或规格填错了。</translation>
    </message>
    <message>
        <source>It was made with this camera, which has not moved</source>
        <translation>它是用这台相机标定的，且相机未移动</translation>
    </message>
    <message>
        <source>It was saved by the key while the station was still waiting. Look at its photo and mass.</source>
        <translation>测量台还在等待时就按键保存了。请核对照片和体质量。</translation>
    </message>
    <message>
        <source>It weighs {mass} g, where others of its length weigh about {usual} g. Check its mass and its length.</source>
        <translation>其体质量为 {mass} g，而同样体长的鱼约为 {usual} g。请核对体质量和体长。</translation>
    </message>
    <message>
        <source>It will be saved in a moment. Leave it on the plate.</source>
        <translation>马上就会保存。请把鱼留在秤盘上。</translation>
    </message>
    <message>
        <source>Its error is {error:.2f} px against a usual {usual:.2f}: the board was bent, moving or misread.</source>
        <translation>误差为 {error:.2f} 像素，通常为 {usual:.2f}：标定板弯曲、晃动或识别有误。</translation>
    </message>
    <message>
        <source>Its groups are: {groups}.</source>
        <translation>其中的组为：{groups}。</translation>
    </message>
    <message>
        <source>Its shape is unlike the others, most of all at {first} and {second}. Check all its points.</source>
        <translation>体形与其他鱼不同，以 {first} 和 {second} 处最明显。请核对所有点。</translation>
    </message>
    <message>
        <source>Join</source>
        <translation>归并</translation>
    </message>
    <message>
        <source>KEEP</source>
        <translation>留种</translation>
    </message>
    <message>
        <source>Keep or cull</source>
        <translation>留种或淘汰</translation>
    </message>
    <message>
        <source>Keep the pictures, weights and keys, so that a fault can be replayed.</source>
        <translation>保存画面、重量和按键，以便回放故障。</translation>
    </message>
    <message>
        <source>Keep this outline (Enter)</source>
        <translation>保留此轮廓（回车）</translation>
    </message>
    <message>
        <source>Keep this study&apos;s values</source>
        <translation>保留本项目的值</translation>
    </message>
    <message>
        <source>Kept: {count}</source>
        <translation>保留 {count} 个</translation>
    </message>
    <message>
        <source>Keyboard-style: click here, read a tag</source>
        <translation>键盘式：点这里，再读一个标签</translation>
    </message>
    <message>
        <source>Known length</source>
        <translation>已知长度</translation>
    </message>
    <message>
        <source>Landmark coordinate</source>
        <translation>特征点坐标</translation>
    </message>
    <message>
        <source>Landmarks</source>
        <translation>特征点</translation>
    </message>
    <message>
        <source>Landmarks as a table of X and Y (*.csv)</source>
        <translation>特征点 X、Y 坐标表 (*.csv)</translation>
    </message>
    <message>
        <source>Landmarks for MorphoJ (*.txt)</source>
        <translation>MorphoJ 特征点 (*.txt)</translation>
    </message>
    <message>
        <source>Landmarks were taken in the file&apos;s order: {names}.</source>
        <translation>特征点已按文件中的顺序读取：{names}。</translation>
    </message>
    <message>
        <source>Large yellow croaker</source>
        <translation>大黄鱼</translation>
    </message>
    <message>
        <source>Largest</source>
        <translation>最大</translation>
    </message>
    <message>
        <source>Last measured {day}</source>
        <translation>上次测量 {day}</translation>
    </message>
    <message>
        <source>Last seen</source>
        <translation>最近见到</translation>
    </message>
    <message>
        <source>Lay a fish</source>
        <translation>请放鱼</translation>
    </message>
    <message>
        <source>Lay a ruler on the plate, facing the camera. Click two of its marks, the known length apart.</source>
        <translation>把直尺放在秤盘上，刻度朝向相机。点击相距为已知长度的两条刻度线。</translation>
    </message>
    <message>
        <source>Lay the board nearer the middle of the picture.</source>
        <translation>请把标定板放得更靠近画面中央。</translation>
    </message>
    <message>
        <source>Least</source>
        <translation>最小值</translation>
    </message>
    <message>
        <source>Leave one fish on the plate, and nothing else.</source>
        <translation>秤盘上只留一尾鱼，不放别的东西。</translation>
    </message>
    <message>
        <source>Leave out</source>
        <translation>不导入</translation>
    </message>
    <message>
        <source>Leave the area empty</source>
        <translation>面积留空</translation>
    </message>
    <message>
        <source>Leave the plate empty for 10 s. If this comes back, restart the camera or lower its resolution.</source>
        <translation>请让秤盘空 10 秒。如果再次出现，请重启相机或降低分辨率。</translation>
    </message>
    <message>
        <source>Leave the plate empty for a second. If it is empty, press Zero.</source>
        <translation>请让秤盘空一秒钟。如果已经是空的，请按“置零”。</translation>
    </message>
    <message>
        <source>Leave-one-out RMSE</source>
        <translation>留一法均方根误差</translation>
    </message>
    <message>
        <source>Left out ({count}), {reason}: {names}</source>
        <translation>未计入（{count}），{reason}：{names}</translation>
    </message>
    <message>
        <source>Left out classes that lack two unrelated images to train and test on: {names}.</source>
        <translation>以下类别不足两张互不相关的图像，无法训练和测试，未计入：{names}。</translation>
    </message>
    <message>
        <source>Left out for other reasons: {count}.</source>
        <translation>因其他原因未计入：{count}。</translation>
    </message>
    <message>
        <source>Left out {count} that are damaged, unreadable or too large: {names}.</source>
        <translation>{count} 张损坏、无法读取或过大，未计入：{names}。</translation>
    </message>
    <message>
        <source>Left out {count} that repeat another image: {names}.</source>
        <translation>{count} 张与其他图像重复，未计入：{names}。</translation>
    </message>
    <message>
        <source>Left out {name}: {reason}</source>
        <translation>未采用 {name}：{reason}</translation>
    </message>
    <message>
        <source>Left out. {reason}</source>
        <translation>未采用。{reason}</translation>
    </message>
    <message>
        <source>Length and mass</source>
        <translation>体长与体质量</translation>
    </message>
    <message>
        <source>Length between the two ticks, in mm</source>
        <translation>两条刻度线之间的长度（mm）</translation>
    </message>
    <message>
        <source>Lengths</source>
        <translation>长度</translation>
    </message>
    <message>
        <source>Lens only: it measures nothing without a view of the board lying on the plate.</source>
        <translation>仅标定了镜头：没有标定板放在秤盘上的图，就无法测量。</translation>
    </message>
    <message>
        <source>Lift again</source>
        <translation>再提起</translation>
    </message>
    <message>
        <source>Lift it</source>
        <translation>请取走</translation>
    </message>
    <message>
        <source>Lift the fish off.</source>
        <translation>请把鱼取走。</translation>
    </message>
    <message>
        <source>Lift the fish off. It has no millimetres until you calibrate.</source>
        <translation>请取走鱼。标定之前，它没有毫米值。</translation>
    </message>
    <message>
        <source>Lifted before it was saved. If that was a new fish, lay it down again.</source>
        <translation>还没保存就取走了。如果那是新的一尾，请重新放上。</translation>
    </message>
    <message>
        <source>Line {line} repeats the header and was left out.</source>
        <translation>第 {line} 行与表头重复，未计入。</translation>
    </message>
    <message>
        <source>Line {line} sums up the others and was left out.</source>
        <translation>第 {line} 行是汇总行，未计入。</translation>
    </message>
    <message>
        <source>Line {line} was taken for a remark and left out.</source>
        <translation>第 {line} 行被视为说明，未导入。</translation>
    </message>
    <message>
        <source>Line {line} was taken for a title.</source>
        <translation>第 {line} 行已视为标题。</translation>
    </message>
    <message>
        <source>Lines of titles or sums were left out: {names}.</source>
        <translation>标题行或汇总行未导入：{names}。</translation>
    </message>
    <message>
        <source>List the fish</source>
        <translation>列出</translation>
    </message>
    <message>
        <source>Listen, and ask if silent</source>
        <translation>接收，无数据时查询</translation>
    </message>
    <message>
        <source>Load a calibration</source>
        <translation>载入标定</translation>
    </message>
    <message>
        <source>Load a calibration file…</source>
        <translation>载入标定文件…</translation>
    </message>
    <message>
        <source>Loading</source>
        <translation>载荷</translation>
    </message>
    <message>
        <source>Loading the photo…</source>
        <translation>正在载入照片…</translation>
    </message>
    <message>
        <source>Loadings</source>
        <translation>载荷</translation>
    </message>
    <message>
        <source>Loadings: the {count} heaviest</source>
        <translation>载荷：最大的 {count} 个</translation>
    </message>
    <message>
        <source>Loupe</source>
        <translation>放大镜</translation>
    </message>
    <message>
        <source>Low</source>
        <translation>低</translation>
    </message>
    <message>
        <source>MANOVA (Pillai&apos;s trace)</source>
        <translation>多元方差分析（Pillai 迹）</translation>
    </message>
    <message>
        <source>Made by Fishstation, {time}.</source>
        <translation>由 Fishstation 生成，{time}。</translation>
    </message>
    <message>
        <source>Magnify</source>
        <translation>放大倍数</translation>
    </message>
    <message>
        <source>Mahalanobis distance</source>
        <translation>马氏距离</translation>
    </message>
    <message>
        <source>Make or choose a folder for the tables and figures</source>
        <translation>新建或选择存放表格和图的文件夹</translation>
    </message>
    <message>
        <source>Making the simulated study</source>
        <translation>正在生成模拟项目</translation>
    </message>
    <message>
        <source>Mark</source>
        <translation>标注</translation>
    </message>
    <message>
        <source>Mark a random sample again, to measure repeatability.</source>
        <translation>随机抽一批鱼重新标注，用来评估重复性。</translation>
    </message>
    <message>
        <source>Marked by</source>
        <translation>标注人</translation>
    </message>
    <message>
        <source>Marks hidden</source>
        <translation>标记被挡</translation>
    </message>
    <message>
        <source>Mass</source>
        <translation>体质量</translation>
    </message>
    <message>
        <source>Mass from</source>
        <translation>体质量来源</translation>
    </message>
    <message>
        <source>Mass, g</source>
        <translation>体质量，g</translation>
    </message>
    <message>
        <source>Masses of several occasions have no days, so the last is the fish&apos;s mass: {names}.</source>
        <translation>多次称重都没有日期，因此以最后一次作为体重：{names}。</translation>
    </message>
    <message>
        <source>Matings</source>
        <translation>配种</translation>
    </message>
    <message>
        <source>Mayr&apos;s coefficient of difference</source>
        <translation>Mayr 差异系数</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>平均值</translation>
    </message>
    <message>
        <source>Mean and standard deviation</source>
        <translation>平均值和标准差</translation>
    </message>
    <message>
        <source>Mean and standard deviation of the highest {count}</source>
        <translation>最高 {count} 组的平均值和标准差</translation>
    </message>
    <message>
        <source>Mean mass of the fish weighed each day</source>
        <translation>各称重日的平均体质量</translation>
    </message>
    <message>
        <source>Mean shapes</source>
        <translation>平均体形</translation>
    </message>
    <message>
        <source>Mean shapes, with differences magnified {times:g} times</source>
        <translation>平均体形（差异放大 {times:g} 倍）</translation>
    </message>
    <message>
        <source>Mean {rate} in {year}: {means}.</source>
        <translation>{year} 年 {rate} 的平均值：{means}。</translation>
    </message>
    <message>
        <source>Mean ± SD and coefficient of variation</source>
        <translation>平均值 ± 标准差与变异系数</translation>
    </message>
    <message>
        <source>Measure by</source>
        <translation>测量依据</translation>
    </message>
    <message>
        <source>Measure five or more marked fish with calipers, and type the millimetres. Thickness is the body&apos;s greatest width, from side to side. Leave empty what you did not measure.</source>
        <translation>用卡尺量五尾以上已标注的鱼，输入毫米数。体厚指鱼体左右两侧之间的最大宽度。没量的项留空。</translation>
    </message>
    <message>
        <source>Measured</source>
        <translation>测量时间</translation>
    </message>
    <message>
        <source>Measured by</source>
        <translation>测量依据</translation>
    </message>
    <message>
        <source>Measured on</source>
        <translation>测量日期</translation>
    </message>
    <message>
        <source>Merge another study…</source>
        <translation>合并其他项目…</translation>
    </message>
    <message>
        <source>Merge backups…</source>
        <translation>合并备份…</translation>
    </message>
    <message>
        <source>Merging</source>
        <translation>正在合并</translation>
    </message>
    <message>
        <source>Method</source>
        <translation>方法</translation>
    </message>
    <message>
        <source>Method: {method}.</source>
        <translation>方法：{method}。</translation>
    </message>
    <message>
        <source>Methods</source>
        <translation>方法</translation>
    </message>
    <message>
        <source>Methods compared</source>
        <translation>方法比较</translation>
    </message>
    <message>
        <source>Methods, with 95% intervals</source>
        <translation>各方法及 95% 置信区间</translation>
    </message>
    <message>
        <source>Middle</source>
        <translation>中</translation>
    </message>
    <message>
        <source>Millimetres per pixel</source>
        <translation>每像素毫米数</translation>
    </message>
    <message>
        <source>Millimetres stay empty until you assign a calibration or a scale.</source>
        <translation>指定标定或比例尺之前，毫米值为空。</translation>
    </message>
    <message>
        <source>Millimetres stay empty until you name the unit of the TPS scale.</source>
        <translation>指定 TPS 比例尺的单位之前，毫米值为空。</translation>
    </message>
    <message>
        <source>Models (*.json)</source>
        <translation>模型 (*.json)</translation>
    </message>
    <message>
        <source>Model…</source>
        <translation>模型…</translation>
    </message>
    <message>
        <source>Month</source>
        <translation>月</translation>
    </message>
    <message>
        <source>More options</source>
        <translation>更多选项</translation>
    </message>
    <message>
        <source>More views of a flat board, held still near the corners of the picture, would improve it.</source>
        <translation>把平整的标定板稳稳举在画面四角附近再拍几张，效果会更好。</translation>
    </message>
    <message>
        <source>Most important trait first</source>
        <translation>最重要的性状在前</translation>
    </message>
    <message>
        <source>Mouse and keys</source>
        <translation>鼠标和按键</translation>
    </message>
    <message>
        <source>Mouse and keys…</source>
        <translation>鼠标和按键…</translation>
    </message>
    <message>
        <source>Move all of the fish inside the frame, and let go.</source>
        <translation>把整尾鱼移到框内，然后松手。</translation>
    </message>
    <message>
        <source>Move to the bin</source>
        <translation>移入回收站</translation>
    </message>
    <message>
        <source>Moving</source>
        <translation>不稳定</translation>
    </message>
    <message>
        <source>NMF with SVM</source>
        <translation>NMF + 支持向量机</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Name the new folder first: fishstation restore FOLDER &quot;{path}&quot;</source>
        <translation>请先写新文件夹的名称：fishstation restore FOLDER &quot;{path}&quot;</translation>
    </message>
    <message>
        <source>Name the new study&apos;s folder</source>
        <translation>为新项目的文件夹命名</translation>
    </message>
    <message>
        <source>Name the restored study&apos;s folder</source>
        <translation>为恢复后的项目文件夹命名</translation>
    </message>
    <message>
        <source>Name the unit</source>
        <translation>指定单位</translation>
    </message>
    <message>
        <source>Name the unit of a TPS scale</source>
        <translation>指定 TPS 比例尺的单位</translation>
    </message>
    <message>
        <source>Name the unit of a TPS scale…</source>
        <translation>指定 TPS 比例尺的单位…</translation>
    </message>
    <message>
        <source>Named in this order, most fish&apos;s points would break the protocol&apos;s anatomical order. List the protocol&apos;s landmarks in the order in which they were marked.</source>
        <translation>按此顺序命名，多数鱼的点会不符合测量方案的解剖顺序。请按当初标注的顺序排列方案中的特征点。</translation>
    </message>
    <message>
        <source>New columns of your own ({count}): {names}.</source>
        <translation>新增自定义列（{count} 个）：{names}。</translation>
    </message>
    <message>
        <source>New field, such as deformity: spine, jaw</source>
        <translation>新字段，例如 畸形：脊柱，颌</translation>
    </message>
    <message>
        <source>New measurements: {count}.</source>
        <translation>新增测量记录：{count} 条。</translation>
    </message>
    <message>
        <source>New study</source>
        <translation>新项目</translation>
    </message>
    <message>
        <source>New study…</source>
        <translation>新建项目…</translation>
    </message>
    <message>
        <source>New value</source>
        <translation>新值</translation>
    </message>
    <message>
        <source>Next id</source>
        <translation>下一编号</translation>
    </message>
    <message>
        <source>Next unmarked</source>
        <translation>下一尾未标注</translation>
    </message>
    <message>
        <source>Next ▶</source>
        <translation>下一尾 ▶</translation>
    </message>
    <message>
        <source>Next: the plate</source>
        <translation>下一步：秤盘</translation>
    </message>
    <message>
        <source>No better than chance, {chance}: {accuracy} were recognized (95% interval {low} to {high}).</source>
        <translation>未超过随机水平 {chance}：识别率为 {accuracy}（95% 置信区间 {low} 至 {high}）。</translation>
    </message>
    <message>
        <source>No camera found. Plug one in and press Search.</source>
        <translation>未找到相机。请接好相机后点“搜索”。</translation>
    </message>
    <message>
        <source>No camera found. Plug one in. An industrial camera also needs its maker&apos;s software.</source>
        <translation>未找到相机。请接上相机。工业相机还需安装厂商软件。</translation>
    </message>
    <message>
        <source>No camera has been set up.</source>
        <translation>尚未设置相机。</translation>
    </message>
    <message>
        <source>No chessboard was found. Show all of it, free of glare, and check its number of corners.</source>
        <translation>未找到棋盘格。请完整显示标定板，避免反光，并核对角点数。</translation>
    </message>
    <message>
        <source>No column of sires, dams or families was found. If there is one, name it with --column.</source>
        <translation>没有找到父本、母本或家系列。如果有，请用 --column 指定。</translation>
    </message>
    <message>
        <source>No confirmed fish is there to learn from, so there are rough guesses at most, and those are never accepted. Mark one fish on the Mark page, or borrow examples from another study.</source>
        <translation>没有已确认的鱼可供学习，最多只能粗略估计，而粗估的点不会被采纳。请到“标注”页标注一尾，或借用其他项目的样例。</translation>
    </message>
    <message>
        <source>No difference between the groups could be tested: {units} are too few.</source>
        <translation>无法检验组间差异：{units}太少。</translation>
    </message>
    <message>
        <source>No difference between the groups was shown ({p}, on {units}).</source>
        <translation>未显示组间差异（{p}，基于 {units}）。</translation>
    </message>
    <message>
        <source>No fish has been measured yet. Capture or import some first.</source>
        <translation>还没有测量过鱼。请先采集或导入。</translation>
    </message>
    <message>
        <source>No fish has been saved yet, so there is none to retake.</source>
        <translation>还没有保存过鱼，无法重拍。</translation>
    </message>
    <message>
        <source>No fish has been weighed today.</source>
        <translation>今天还没有称过鱼。</translation>
    </message>
    <message>
        <source>No fish has the id or tag “{name}”. Look it up on Data.</source>
        <translation>没有编号或标签为“{name}”的鱼。请到“数据”页查找。</translation>
    </message>
    <message>
        <source>No fish has the id {id}. Type it as the table shows it.</source>
        <translation>没有编号为 {id} 的鱼。请按表格中显示的输入。</translation>
    </message>
    <message>
        <source>No fish is marked, so there are no landmarks to export.</source>
        <translation>没有已标注的鱼，因此没有可导出的特征点。</translation>
    </message>
    <message>
        <source>No fish matches. Clear the search, or choose another group or flag.</source>
        <translation>没有符合条件的鱼。请清空搜索，或改选组别、提示。</translation>
    </message>
    <message>
        <source>No fish seen</source>
        <translation>未见鱼</translation>
    </message>
    <message>
        <source>No fish was accepted.</source>
        <translation>没有采纳任何鱼。</translation>
    </message>
    <message>
        <source>No fish yet.
Weigh some on the Capture page, or drop photos, landmarks or last year&apos;s workbook here.</source>
        <translation>还没有鱼。
请在“采集”页称重，或把照片、特征点文件或往年的工作簿拖到这里。</translation>
    </message>
    <message>
        <source>No group</source>
        <translation>无组别</translation>
    </message>
    <message>
        <source>No lens fits these views: the error is {error:.1f} px. Use a flat, rigid board with true squares, and do not change the focus or the zoom between views.</source>
        <translation>这些标定图拟合不出镜头参数：误差达 {error:.1f} 像素。请用平整、坚硬、方格准确的标定板，拍摄期间不要改变对焦或变焦。</translation>
    </message>
    <message>
        <source>No living fish has a value of {trait}.</source>
        <translation>没有存活个体具有 {trait} 的数值。</translation>
    </message>
    <message>
        <source>No living fish has been measured. The Stock tab lists the others.</source>
        <translation>没有测量过的存活个体。其余的鱼见“存栏”。</translation>
    </message>
    <message>
        <source>No measured fish has the id or tag “{name}”. Look it up on Data.</source>
        <translation>已测量的鱼中没有编号或标签为“{name}”的。请到“数据”页查找。</translation>
    </message>
    <message>
        <source>No method was run on the photos. {why}</source>
        <translation>没有对照片运行任何方法。{why}</translation>
    </message>
    <message>
        <source>No millimetres</source>
        <translation>无毫米值</translation>
    </message>
    <message>
        <source>No other fish needs you. Accept those that passed under Suggestions, then export on Data.</source>
        <translation>没有其他鱼需要处理。请在“建议点”中采纳已通过的鱼，再到“数据”页导出。</translation>
    </message>
    <message>
        <source>No other fish of the sample is left. Choose Blind &gt; Stop, and see Repeatability on Checks.</source>
        <translation>样本中没有其他待标的鱼了。请选“盲标 &gt; 暂停”，再到“质检”页查看“重复性”。</translation>
    </message>
    <message>
        <source>No other fish shares the day, tank or other effect of these, so their values say nothing: {ids}.</source>
        <translation>没有其他鱼与这些鱼的日期、池号或其他因素相同，其数值无从比较：{ids}。</translation>
    </message>
    <message>
        <source>No outline was found in this photo, so the side area stays empty.</source>
        <translation>这张照片中未找到轮廓，侧面积留空。</translation>
    </message>
    <message>
        <source>No parents or families are recorded, so close kin cannot be avoided.</source>
        <translation>没有亲本或家系记录，无法避免近亲交配。</translation>
    </message>
    <message>
        <source>No permission to use the port {port}. Join the dialout group, then log in again.</source>
        <translation>没有使用串口 {port} 的权限。请加入 dialout 用户组，再重新登录。</translation>
    </message>
    <message>
        <source>No photo has been marked by a person yet. Mark or review some fish first.</source>
        <translation>还没有人工标注过的照片。请先标注或复核一些鱼。</translation>
    </message>
    <message>
        <source>No photo has been marked twice yet.</source>
        <translation>还没有照片标注过两次。</translation>
    </message>
    <message>
        <source>No picture</source>
        <translation>无画面</translation>
    </message>
    <message>
        <source>No relatives to learn from: fish are ranked on their own {trait}, adjusted for {effects}.</source>
        <translation>没有可利用的亲缘信息：按个体自身的 {trait} 排序（校正因素：{effects}）。</translation>
    </message>
    <message>
        <source>No row of {source} can be classified. The first: {problem}. Mark the fish or fill the gaps.</source>
        <translation>{source} 中没有可判别的行。第一行：{problem}。请标注这些鱼，或补全空缺。</translation>
    </message>
    <message>
        <source>No scale yet</source>
        <translation>暂无比例尺</translation>
    </message>
    <message>
        <source>No scale: lengths in pixels</source>
        <translation>无比例尺：长度以像素计</translation>
    </message>
    <message>
        <source>No scale? Type grams, then Enter</source>
        <translation>没有秤？输入克数后回车</translation>
    </message>
    <message>
        <source>No seeds were found in {names}, so the mass gives no weight. Use a background of another colour.</source>
        <translation>{names} 中没有找到种子，无法算出千粒重。请换一种颜色的背景。</translation>
    </message>
    <message>
        <source>No selected fish has a scale that lacks its unit. Select those flagged “unit unknown”.</source>
        <translation>所选的鱼中没有比例尺缺单位的。请选择带“单位未知”提示的鱼。</translation>
    </message>
    <message>
        <source>No sheet is left to import. Tick one.</source>
        <translation>没有可导入的工作表。请勾选一个。</translation>
    </message>
    <message>
        <source>No such fish weighs {mass} g at a body length of {length} mm. Check its mass, ruler and end points.</source>
        <translation>这种鱼在体长 {length} mm 时不可能重 {mass} g。请核对体质量、比例尺和端点。</translation>
    </message>
    <message>
        <source>No table has a column {name}. The columns are: {names}.</source>
        <translation>所有表格中都没有列 {name}。现有的列：{names}。</translation>
    </message>
    <message>
        <source>No tag is waiting.</source>
        <translation>尚未读到标签。</translation>
    </message>
    <message>
        <source>No tag reader on {port}. Plug in its cable, or choose another port.</source>
        <translation>{port} 上没有标签读取器。请接好连接线，或另选串口。</translation>
    </message>
    <message>
        <source>No weight</source>
        <translation>无重量</translation>
    </message>
    <message>
        <source>No weight from {port}. Switch the scale on, set it to send continuously (P5=2 on an XK3190-A27E), and try a crossed cable.</source>
        <translation>{port} 没有传来重量。请打开电子秤，设为连续发送（XK3190-A27E 设 P5=2），或换用交叉线试试。</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>None of these fish was weighed on an earlier day too. Read its tag at capture, or on the Data page select its records and choose “Same fish as…”.</source>
        <translation>这些鱼都没有更早日期的称重记录。请在采集时读取标签，或在“数据”页选中同一尾鱼的记录，再选“归为同一尾鱼…”。</translation>
    </message>
    <message>
        <source>None, or keyboard-style</source>
        <translation>无，或键盘式</translation>
    </message>
    <message>
        <source>Not a fish</source>
        <translation>不是鱼</translation>
    </message>
    <message>
        <source>Not adjusted for {effect}: it cannot be told from the families, and may pass for genes.</source>
        <translation>未校正{effect}：它与家系混杂，其影响可能被当作遗传差异。</translation>
    </message>
    <message>
        <source>Not calibrated</source>
        <translation>未标定</translation>
    </message>
    <message>
        <source>Not calibrated for this camera</source>
        <translation>此相机未标定</translation>
    </message>
    <message>
        <source>Not confirmed</source>
        <translation>未确认</translation>
    </message>
    <message>
        <source>Not known: leave millimetres empty for now</source>
        <translation>不清楚：毫米值暂时留空</translation>
    </message>
    <message>
        <source>Not measured yet</source>
        <translation>尚未测量过</translation>
    </message>
    <message>
        <source>Not reported</source>
        <translation>相机未报告</translation>
    </message>
    <message>
        <source>Not retaken: this looks like another fish. If it is the same, discard the last and save it again.</source>
        <translation>未重拍：这像是另一尾鱼。如果是同一尾，请作废上一尾后重新保存。</translation>
    </message>
    <message>
        <source>Not saved</source>
        <translation>未保存</translation>
    </message>
    <message>
        <source>Not saved: no fish lay still in the picture. Type its weight again.</source>
        <translation>未保存：画面中没有静止的鱼。请重新输入它的重量。</translation>
    </message>
    <message>
        <source>Not saved: no steady weight with a new, still picture. Fix that and press the key again.</source>
        <translation>未保存：没有稳定的重量和新的静止画面。处理好后请再按一次键。</translation>
    </message>
    <message>
        <source>Not saved: the fish was lifted too soon. Lay it down again.</source>
        <translation>未保存：鱼取走得太早。请重新放上。</translation>
    </message>
    <message>
        <source>Not saved: the station lost track of the plate. Lift the fish and lay it again.</source>
        <translation>未保存：秤盘的情况中断了一段时间。请提起鱼，重新放上。</translation>
    </message>
    <message>
        <source>Not saved: you left Capture before the fish was ready.</source>
        <translation>未保存：鱼还没就绪，你就离开了“采集”页。</translation>
    </message>
    <message>
        <source>Not saved: you typed {typed_g:g} g and the scale reads {scale_g:g} g. Press Space to take the scale&apos;s weight, or type yours again to keep it.</source>
        <translation>未保存：你输入的是 {typed_g:g} g，秤的读数是 {scale_g:g} g。按空格键采用秤的读数；要用你的数值，请再输入一次。</translation>
    </message>
    <message>
        <source>Not seen when their tank was weighed: {count} living fish.</source>
        <translation>所在池称重时未见到的存活个体：{count} 尾。</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Note on the day</source>
        <translation>当日备注</translation>
    </message>
    <message>
        <source>Nothing</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Nothing odd was found. Measurements checked: {count}.</source>
        <translation>未发现异常。已检查 {count} 条测量记录。</translation>
    </message>
    <message>
        <source>Nothing of {trait} is left after adjusting for {effects}. Adjust for less.</source>
        <translation>校正 {effects} 之后，{trait} 已没有变异。请减少校正因素。</translation>
    </message>
    <message>
        <source>Nothing was saved: the scale shows no fish.</source>
        <translation>未保存：秤上没有鱼。</translation>
    </message>
    <message>
        <source>Number of traits</source>
        <translation>性状个数</translation>
    </message>
    <message>
        <source>Odd mass</source>
        <translation>体质量异常</translation>
    </message>
    <message>
        <source>Odd shape</source>
        <translation>体形异常</translation>
    </message>
    <message>
        <source>Odd size</source>
        <translation>大小异常</translation>
    </message>
    <message>
        <source>Odd value</source>
        <translation>数值异常</translation>
    </message>
    <message>
        <source>Odd weight</source>
        <translation>重量异常</translation>
    </message>
    <message>
        <source>Of the traits, {trait} has the largest direct effect on {response}. Together they explain {share} of its variance in {count} fish.</source>
        <translation>各性状中，{trait} 对 {response} 的直接作用最大。在 {count} 尾鱼中，这些性状共解释其变异的 {share}。</translation>
    </message>
    <message>
        <source>On the diagram, midway between</source>
        <translation>示意图上取两点的中点</translation>
    </message>
    <message>
        <source>On the means of {count} independent units. Holm&apos;s correction allows for testing {traits} traits.</source>
        <translation>基于 {count} 个独立单元的均值。Holm 校正考虑了对 {traits} 个性状的检验。</translation>
    </message>
    <message>
        <source>One fish?</source>
        <translation>一尾鱼？</translation>
    </message>
    <message>
        <source>One of a few words</source>
        <translation>几个选项之一</translation>
    </message>
    <message>
        <source>One-way ANOVA</source>
        <translation>单因素方差分析</translation>
    </message>
    <message>
        <source>Only a ruler can show a misprinted board or a camera that has moved.</source>
        <translation>标定板印得不准或相机移了位，只有用尺子才能查出。</translation>
    </message>
    <message>
        <source>Only fish with</source>
        <translation>限定条件</translation>
    </message>
    <message>
        <source>Only if the camera and its focus have not been moved since they were captured.</source>
        <translation>仅当采集之后相机和对焦都没动过时才可使用。</translation>
    </message>
    <message>
        <source>Only landmarks can be in pixels. End {path} in .tps, or add --landmarks.</source>
        <translation>只有特征点可以按像素导出。请让 {path} 以 .tps 结尾，或加上 --landmarks。</translation>
    </message>
    <message>
        <source>Only listen</source>
        <translation>只接收</translation>
    </message>
    <message>
        <source>Only some fish have a scale in millimetres, so sizes in this file cannot be compared.</source>
        <translation>只有部分鱼有毫米比例尺，此文件中的大小不能互相比较。</translation>
    </message>
    <message>
        <source>Only some fish have millimetres, so all points are in pixels.</source>
        <translation>只有部分鱼有毫米值，因此所有点均以像素表示。</translation>
    </message>
    <message>
        <source>Only the dots are measured; the outline is the protocol&apos;s diagram, bent to follow them.</source>
        <translation>只有圆点是实测的；轮廓是测量方案的示意图随各点变形而成。</translation>
    </message>
    <message>
        <source>Only this study&apos;s own fish are learned from now.</source>
        <translation>现在只从本项目的鱼学习。</translation>
    </message>
    <message>
        <source>Open a study, or a table with a row for each fish.</source>
        <translation>请打开一个项目，或每尾鱼占一行的表格。</translation>
    </message>
    <message>
        <source>Open a study…</source>
        <translation>打开项目…</translation>
    </message>
    <message>
        <source>Open a table…</source>
        <translation>打开表格…</translation>
    </message>
    <message>
        <source>Open in Mark</source>
        <translation>在“标注”页打开</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>操作员</translation>
    </message>
    <message>
        <source>Operators</source>
        <translation>操作员</translation>
    </message>
    <message>
        <source>Orthogonal LDA</source>
        <translation>正交 LDA</translation>
    </message>
    <message>
        <source>Other group</source>
        <translation>另一组</translation>
    </message>
    <message>
        <source>Other groups</source>
        <translation>其他组别</translation>
    </message>
    <message>
        <source>Other such pairs of groups: {count}.</source>
        <translation>同样情况的还有 {count} 对组别。</translation>
    </message>
    <message>
        <source>Others</source>
        <translation>其余</translation>
    </message>
    <message>
        <source>Out of order</source>
        <translation>点序错误</translation>
    </message>
    <message>
        <source>Outline in doubt: press O</source>
        <translation>轮廓存疑：按 O</translation>
    </message>
    <message>
        <source>Outline…</source>
        <translation>轮廓…</translation>
    </message>
    <message>
        <source>Over the edge</source>
        <translation>鱼出框</translation>
    </message>
    <message>
        <source>PCA and SPA</source>
        <translation>PCA 与 SPA</translation>
    </message>
    <message>
        <source>PDF (*.pdf)</source>
        <translation>PDF (*.pdf)</translation>
    </message>
    <message>
        <source>PNG picture (*.png)</source>
        <translation>PNG 图片 (*.png)</translation>
    </message>
    <message>
        <source>Part of the fish is overexposed.</source>
        <translation>鱼体局部过曝。</translation>
    </message>
    <message>
        <source>Passed over, as in no class&apos;s folder: {names}.</source>
        <translation>不在任何类别文件夹中，已跳过：{names}。</translation>
    </message>
    <message>
        <source>Passed over, as no JPEG, PNG, TIFF, BMP or WebP: {names}.</source>
        <translation>不是 JPEG、PNG、TIFF、BMP 或 WebP，已跳过：{names}。</translation>
    </message>
    <message>
        <source>Passed over: {columns}.</source>
        <translation>已跳过：{columns}。</translation>
    </message>
    <message>
        <source>Passed: the board&apos;s lengths read within {error:.2%}.</source>
        <translation>通过：标定板的长度误差在 {error:.2%} 以内。</translation>
    </message>
    <message>
        <source>Passed: {true:.1f} mm reads as {read:.1f} mm.</source>
        <translation>通过：{true:.1f} mm 测得 {read:.1f} mm。</translation>
    </message>
    <message>
        <source>Passed: {true:g} g reads as {read:g} g.</source>
        <translation>通过：{true:g} g 称得 {read:g} g。</translation>
    </message>
    <message>
        <source>Path coefficients on {response}</source>
        <translation>对 {response} 的通径系数</translation>
    </message>
    <message>
        <source>Pearson&apos;s r over all groups. * p &lt; 0.05, ** p &lt; 0.01, with the fish taken as independent.</source>
        <translation>各组合并的 Pearson 相关系数。* p &lt; 0.05，** p &lt; 0.01，假定各尾鱼相互独立。</translation>
    </message>
    <message>
        <source>Pedigree error: a female sire or a male dam: {ids}.</source>
        <translation>系谱错误：父本为雌性或母本为雄性：{ids}。</translation>
    </message>
    <message>
        <source>Pedigree error: named as both a sire and a dam: {ids}. In its rarer role each counts as a stranger.</source>
        <translation>系谱错误：既是父本又是母本：{ids}。在出现较少的一方中按无亲缘的另一尾鱼处理。</translation>
    </message>
    <message>
        <source>Permutation test of the score: p = {p:.3g}, from {count} shuffles.</source>
        <translation>得分的置换检验：p = {p:.3g}，置换 {count} 次。</translation>
    </message>
    <message>
        <source>Photo</source>
        <translation>照片</translation>
    </message>
    <message>
        <source>Photo and weight</source>
        <translation>拍照并称重</translation>
    </message>
    <message>
        <source>Photo file</source>
        <translation>照片文件</translation>
    </message>
    <message>
        <source>Photographed with another camera or focus than the calibration&apos;s, so it has no millimetres.</source>
        <translation>拍摄所用的相机或对焦与标定时不同，因此没有毫米值。</translation>
    </message>
    <message>
        <source>Photos ({patterns})</source>
        <translation>照片 ({patterns})</translation>
    </message>
    <message>
        <source>Photos marked more than once: {count}. Median scatter of a point: {scatter:.2f}% of length.</source>
        <translation>重复标注的照片：{count} 张。各点离散度的中位数为鱼体长度的 {scatter:.2f}%。</translation>
    </message>
    <message>
        <source>Photos not found beside the file were matched by name in the study ({count}): {names}.</source>
        <translation>文件旁未找到的照片已按名称在项目中匹配（{count} 张）：{names}。</translation>
    </message>
    <message>
        <source>Photos of fish that were weighed on several days have no day yet: {names}.</source>
        <translation>在多个日期称过重的鱼，其照片还没有日期：{names}。</translation>
    </message>
    <message>
        <source>Photos scaled by the ruler: {count}.</source>
        <translation>已按尺子设定比例尺的照片：{count} 张。</translation>
    </message>
    <message>
        <source>Photos that already had another scale keep it ({count}): {names}.</source>
        <translation>已有其他比例尺的照片保持不变（{count} 张）：{names}。</translation>
    </message>
    <message>
        <source>Photos that are missing or damaged in the backup ({count}): {names}.</source>
        <translation>备份中丢失或损坏的照片（{count} 张）：{names}。</translation>
    </message>
    <message>
        <source>Photos that are missing or damaged in the other study ({count}): {names}. Their fish are here; merge an intact copy to get the photos.</source>
        <translation>另一项目中缺失或损坏的照片（{count}）：{names}。这些鱼已并入；合并一份完好的副本即可取得照片。</translation>
    </message>
    <message>
        <source>Photos that are missing or damaged in the study ({count}): {names}.</source>
        <translation>项目中丢失或损坏的照片（{count} 张）：{names}。</translation>
    </message>
    <message>
        <source>Photos that belong to no fish now, and can be imported ({count}): {names}.</source>
        <translation>现在不属于任何鱼、可以导入的照片（{count} 张）：{names}。</translation>
    </message>
    <message>
        <source>Photos that cannot be read ({count}): {names}. `fishstation check` says why.</source>
        <translation>无法读取的照片（{count} 张）：{names}。运行 `fishstation check` 可查看原因。</translation>
    </message>
    <message>
        <source>Photos that the study had lost are back: {names}.</source>
        <translation>项目丢失的照片已找回：{names}。</translation>
    </message>
    <message>
        <source>Photos that were not found ({count}): {names}. To see the points on them, import them with this file.</source>
        <translation>未找到的照片（{count}）：{names}。要在照片上查看各点，请将照片与此文件一起导入。</translation>
    </message>
    <message>
        <source>Photos with no fish found, or with points left to place by hand ({count}): {names}.</source>
        <translation>没找到鱼或仍需手工标点的照片（{count} 张）：{names}。</translation>
    </message>
    <message>
        <source>Photos with their earlier scale back: {count}.</source>
        <translation>已恢复原比例尺的照片：{count} 张。</translation>
    </message>
    <message>
        <source>Photos, landmarks or tables…</source>
        <translation>照片、特征点或表格…</translation>
    </message>
    <message>
        <source>Picked by SPA</source>
        <translation>按 SPA 入选</translation>
    </message>
    <message>
        <source>Picked by loading</source>
        <translation>按载荷入选</translation>
    </message>
    <message>
        <source>Place these fish in groups with a saved model.</source>
        <translation>用保存的模型判别这些鱼属于哪一组。</translation>
    </message>
    <message>
        <source>Placed in</source>
        <translation>判为</translation>
    </message>
    <message>
        <source>Placeholders were taken for missing values: {columns}.</source>
        <translation>以下占位数已按缺失值处理：{columns}。</translation>
    </message>
    <message>
        <source>Plate marks</source>
        <translation>定位标记</translation>
    </message>
    <message>
        <source>Plug in the scale, press Search and choose its port.</source>
        <translation>请接好电子秤，点“搜索”，再选择串口。</translation>
    </message>
    <message>
        <source>Point {first} is {percent:.0f}% of the fish&apos;s length away from where other fish have it.</source>
        <translation>点 {first} 偏离其他鱼的对应位置，达鱼体长度的 {percent:.0f}%。</translation>
    </message>
    <message>
        <source>Point {number} is not placed. Click it, press A if it is absent, or Space to skip this fish.</source>
        <translation>第 {number} 点还没标。请点出它；该部位缺失按 A；跳过这尾鱼按空格键。</translation>
    </message>
    <message>
        <source>Points</source>
        <translation>特征点</translation>
    </message>
    <message>
        <source>Points lie outside the photo, which may have been resized: {names}.</source>
        <translation>有点落在照片之外，照片可能被缩放过：{names}。</translation>
    </message>
    <message>
        <source>Points that are not in pixels keep their own size, not the scale that you gave: {names}.</source>
        <translation>不以像素为单位的点保留原有尺寸，不使用您给出的比例尺：{names}。</translation>
    </message>
    <message>
        <source>Points that are not in pixels lie on no photo, so these photos were left out: {names}.</source>
        <translation>不以像素为单位的点无法对应到照片上，因此未导入这些照片：{names}。</translation>
    </message>
    <message>
        <source>Points that belong to no fish were left out: {names}.</source>
        <translation>不属于任何一尾鱼的点未导入：{names}。</translation>
    </message>
    <message>
        <source>Points that repeat one shape were read as several fish: {names}.</source>
        <translation>重复同一形状的点已读作多条鱼：{names}。</translation>
    </message>
    <message>
        <source>Points were scaled to photos of another size than was marked ({count}): {names}.</source>
        <translation>照片尺寸与标注时不同，各点已按比例缩放（{count}）：{names}。</translation>
    </message>
    <message>
        <source>Points {first} and {second} are not where other fish have them. Check that they are not swapped.</source>
        <translation>点 {first} 和 {second} 的位置与其他鱼不同。请核对是否标反。</translation>
    </message>
    <message>
        <source>Port</source>
        <translation>串口</translation>
    </message>
    <message>
        <source>Predicted points with a likelihood under 0.6 were taken as missing: {names}.</source>
        <translation>置信度低于 0.6 的预测点按缺失处理：{names}。</translation>
    </message>
    <message>
        <source>Press C to see the suggestions.</source>
        <translation>按 C 查看建议点。</translation>
    </message>
    <message>
        <source>Press Enter for the next fish of the sample.</source>
        <translation>按回车转到样本中的下一尾。</translation>
    </message>
    <message>
        <source>Press Enter to review the next fish, or Space to click its points yourself.</source>
        <translation>按回车复核下一尾，或按空格键自己标点。</translation>
    </message>
    <message>
        <source>Press Enter when you have finished typing.</source>
        <translation>输入完毕后请按回车。</translation>
    </message>
    <message>
        <source>Press F5 to retake the last fish, or Space if this is a new one.</source>
        <translation>重拍上一尾请按 F5；如果是另一尾，请按空格键。</translation>
    </message>
    <message>
        <source>Press Space or PgDn to go on with another fish.</source>
        <translation>按空格键或 PgDn 继续标注其他鱼。</translation>
    </message>
    <message>
        <source>Press Space or the pedal.</source>
        <translation>请按空格键或踩脚踏开关。</translation>
    </message>
    <message>
        <source>Print the board at 100% and fix it to a flat, rigid, waterproof sheet.</source>
        <translation>按 100% 比例打印标定板，贴在平整、坚硬、防水的板上。</translation>
    </message>
    <message>
        <source>Print the day</source>
        <translation>打印今日小结</translation>
    </message>
    <message>
        <source>Print {path}, and stick one row of stickers to the plate&apos;s corners, facing the camera.</source>
        <translation>请打印 {path}，把一排贴纸贴在秤盘四角，朝向相机。</translation>
    </message>
    <message>
        <source>Procrustes ANOVA</source>
        <translation>普氏方差分析</translation>
    </message>
    <message>
        <source>Procrustes ANOVA with size</source>
        <translation>普氏方差分析（含大小）</translation>
    </message>
    <message>
        <source>Procrustes coordinates</source>
        <translation>普氏坐标</translation>
    </message>
    <message>
        <source>Procrustes coordinates need landmarks, and {source} has no columns such as X1 and Y1.</source>
        <translation>普氏坐标需要特征点，而 {source} 没有 X1、Y1 这样的列。</translation>
    </message>
    <message>
        <source>Procrustes coordinates stand alone. Name no other feature, and divide by nothing.</source>
        <translation>普氏坐标只能单独使用。不要再选其他特征，也不要选除数。</translation>
    </message>
    <message>
        <source>Procrustes distance</source>
        <translation>普氏距离</translation>
    </message>
    <message>
        <source>Protocol</source>
        <translation>测量方案</translation>
    </message>
    <message>
        <source>Protocols (*.toml);;All files (*)</source>
        <translation>测量方案 (*.toml);;所有文件 (*)</translation>
    </message>
    <message>
        <source>Put its head near the ring, and all of it inside the frame.</source>
        <translation>鱼头靠近圆圈，整尾鱼放在框内。</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>名次</translation>
    </message>
    <message>
        <source>Rank by</source>
        <translation>排序依据</translation>
    </message>
    <message>
        <source>Ranking</source>
        <translation>排序</translation>
    </message>
    <message>
        <source>Ranking for the extension network, the most important first: {names}.</source>
        <translation>可拓神经网络的特征排序，重要的在前：{names}。</translation>
    </message>
    <message>
        <source>Ranking…</source>
        <translation>正在排序…</translation>
    </message>
    <message>
        <source>Ratios</source>
        <translation>比值</translation>
    </message>
    <message>
        <source>Raw bytes</source>
        <translation>原始数据</translation>
    </message>
    <message>
        <source>Re-mark a new random sample…</source>
        <translation>随机抽样重新标注…</translation>
    </message>
    <message>
        <source>Read a tag to try it.</source>
        <translation>请读一个标签试试。</translation>
    </message>
    <message>
        <source>Read as</source>
        <translation>读作</translation>
    </message>
    <message>
        <source>Read tag</source>
        <translation>读标签</translation>
    </message>
    <message>
        <source>Read the guide</source>
        <translation>阅读指南</translation>
    </message>
    <message>
        <source>Read the new tag first, then type the fish&apos;s id or old tag.</source>
        <translation>请先读取新标签，再输入这尾鱼的编号或旧标签号。</translation>
    </message>
    <message>
        <source>Read this fish&apos;s tag again. Esc drops both.</source>
        <translation>请重新读取这尾鱼的标签。按 Esc 两个都丢弃。</translation>
    </message>
    <message>
        <source>Read this fish&apos;s tag. Space saves it with none.</source>
        <translation>请读取这尾鱼的标签。按空格键则不带标签保存。</translation>
    </message>
    <message>
        <source>Reading</source>
        <translation>正在读取</translation>
    </message>
    <message>
        <source>Reading the study</source>
        <translation>正在读取项目</translation>
    </message>
    <message>
        <source>Reading the study…</source>
        <translation>正在读取项目…</translation>
    </message>
    <message>
        <source>Readings</source>
        <translation>读数方式</translation>
    </message>
    <message>
        <source>Reading… {percent}%</source>
        <translation>正在读取… {percent}%</translation>
    </message>
    <message>
        <source>Ready</source>
        <translation>就绪</translation>
    </message>
    <message>
        <source>Recall</source>
        <translation>召回率</translation>
    </message>
    <message>
        <source>Recall of {group} %</source>
        <translation>{group} 召回率（%）</translation>
    </message>
    <message>
        <source>Recent studies</source>
        <translation>最近的项目</translation>
    </message>
    <message>
        <source>Recognise it from the stream</source>
        <translation>根据数据自动识别</translation>
    </message>
    <message>
        <source>Recognition of {source}</source>
        <translation>{source} 的图像识别</translation>
    </message>
    <message>
        <source>Recommended: {method}. The score allows for choosing it from {count} methods.</source>
        <translation>推荐方法：{method}。得分已扣除从 {count} 种方法中择优的偏差。</translation>
    </message>
    <message>
        <source>Reconstruction</source>
        <translation>重构</translation>
    </message>
    <message>
        <source>Reconstruction error</source>
        <translation>重构误差</translation>
    </message>
    <message>
        <source>Record raw bytes</source>
        <translation>录制原始数据</translation>
    </message>
    <message>
        <source>Record shift</source>
        <translation>录制过程</translation>
    </message>
    <message>
        <source>Recorded camera</source>
        <translation>录制的相机</translation>
    </message>
    <message>
        <source>Recording has stopped, to leave {gigabytes} GB of the disk for the study. Capture goes on.</source>
        <translation>录制已停止，以便为项目留出 {gigabytes} GB 磁盘空间。采集继续。</translation>
    </message>
    <message>
        <source>Recording has stopped: the disk is too slow. Capture goes on.</source>
        <translation>录制已停止：磁盘太慢。采集继续。</translation>
    </message>
    <message>
        <source>Recording to {folder} has stopped: {cause}. Capture goes on.</source>
        <translation>录制到 {folder} 已停止：{cause}。采集继续。</translation>
    </message>
    <message>
        <source>Recording. Leave the plate empty for three seconds, then go on.</source>
        <translation>正在录制。请让秤盘空三秒钟，然后继续。</translation>
    </message>
    <message>
        <source>Records with no landmarks, or with all in one place, leave their fish unmarked ({count}): {names}.</source>
        <translation>没有特征点或所有点重合的记录，其鱼保持未标注（{count} 条）：{names}。</translation>
    </message>
    <message>
        <source>Record…</source>
        <translation>录制…</translation>
    </message>
    <message>
        <source>Recoverable: {sentence}</source>
        <translation>可补救：{sentence}</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>重做</translation>
    </message>
    <message>
        <source>Related images stayed on one side of each split, in {count} sets.</source>
        <translation>相关的图像分为 {count} 组，每次划分时同组都在同一侧。</translation>
    </message>
    <message>
        <source>Relative condition</source>
        <translation>相对肥满度</translation>
    </message>
    <message>
        <source>Relatives are no more alike than other fish, so selection would gain next to nothing.</source>
        <translation>亲属之间并不比其他鱼更相似，选择几乎不会带来进展。</translation>
    </message>
    <message>
        <source>Remove the view</source>
        <translation>删除这张图</translation>
    </message>
    <message>
        <source>Renewing suggestions</source>
        <translation>正在更新建议点</translation>
    </message>
    <message>
        <source>Repair a study…</source>
        <translation>修复项目…</translation>
    </message>
    <message>
        <source>Repairing</source>
        <translation>正在修复</translation>
    </message>
    <message>
        <source>Repeatability</source>
        <translation>重复性</translation>
    </message>
    <message>
        <source>Replace the protocol…</source>
        <translation>替换测量方案…</translation>
    </message>
    <message>
        <source>Replay a recording</source>
        <translation>回放录制的数据</translation>
    </message>
    <message>
        <source>Replaying</source>
        <translation>正在回放</translation>
    </message>
    <message>
        <source>Replaying {name}.</source>
        <translation>正在回放 {name}。</translation>
    </message>
    <message>
        <source>Replay…</source>
        <translation>回放…</translation>
    </message>
    <message>
        <source>Reports (*.html)</source>
        <translation>报告 (*.html)</translation>
    </message>
    <message>
        <source>Reports {value:.3g} dB</source>
        <translation>相机报告 {value:.3g} dB</translation>
    </message>
    <message>
        <source>Reports {value:.4g} ms</source>
        <translation>实际为 {value:.4g} ms</translation>
    </message>
    <message>
        <source>Reports {value} K</source>
        <translation>实际为 {value} K</translation>
    </message>
    <message>
        <source>Report…</source>
        <translation>报告…</translation>
    </message>
    <message>
        <source>Residuals</source>
        <translation>残差</translation>
    </message>
    <message>
        <source>Resolution</source>
        <translation>分辨率</translation>
    </message>
    <message>
        <source>Resolution changed: calibrate again</source>
        <translation>分辨率已改变：请重新标定</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Restore a backup…</source>
        <translation>从备份恢复…</translation>
    </message>
    <message>
        <source>Restored {count} fish to {folder}.</source>
        <translation>已把 {count} 尾鱼恢复到 {folder}。</translation>
    </message>
    <message>
        <source>Restoring</source>
        <translation>正在恢复</translation>
    </message>
    <message>
        <source>Retake (F5)</source>
        <translation>重拍（F5）</translation>
    </message>
    <message>
        <source>Retaken: {id} now has a new photo and {new_g:g} g in place of {old_g:g} g. F8 brings the earlier ones back; later, restore them from the bin on the Data page.</source>
        <translation>已重拍：{id} 换了新照片，体质量由 {old_g:g} g 改为 {new_g:g} g。按 F8 可换回；以后也可在“数据”页的回收站中恢复。</translation>
    </message>
    <message>
        <source>Right, %</source>
        <translation>正确率（%）</translation>
    </message>
    <message>
        <source>Ringed: {count} fish of {true} that {method} placed in {placed} at least once.</source>
        <translation>已圈出：{true} 中至少有一次被{method}判为 {placed} 的 {count} 尾鱼。</translation>
    </message>
    <message>
        <source>Ringed: {fish}, on line {line} of the table.</source>
        <translation>已圈出：{fish}，在表格第 {line} 行。</translation>
    </message>
    <message>
        <source>Ringed: {fish}.</source>
        <translation>已圈出：{fish}。</translation>
    </message>
    <message>
        <source>Robust 2DPCA on photos</source>
        <translation>照片鲁棒 2DPCA</translation>
    </message>
    <message>
        <source>Rows left out</source>
        <translation>未计入的行</translation>
    </message>
    <message>
        <source>Rows left out, {reason}: {count} (line {lines}).</source>
        <translation>未计入的行（{reason}）：{count} 行（第 {lines} 行）。</translation>
    </message>
    <message>
        <source>Rows left out: {count} of {total}.</source>
        <translation>共 {total} 行，{count} 行未计入。</translation>
    </message>
    <message>
        <source>Rows left out: {reasons}.</source>
        <translation>未计入的行：{reasons}。</translation>
    </message>
    <message>
        <source>Rows scored</source>
        <translation>参与评估的行数</translation>
    </message>
    <message>
        <source>Rows that repeat an earlier one were read once: {names}.</source>
        <translation>与前面重复的行只读取了一次：{names}。</translation>
    </message>
    <message>
        <source>Rows that share this column&apos;s value count once: a fish, a family or a tank.</source>
        <translation>此列取值相同的行只计一次：同一尾鱼、同一家系或同一池。</translation>
    </message>
    <message>
        <source>Rows with one id and another {column} are measurements of one fish. Growth needs their days.</source>
        <translation>编号相同而{column}不同的行视为同一尾鱼的多次测量。计算生长还需要日期。</translation>
    </message>
    <message>
        <source>Rows with one id and one size are one fish, and what differs is a note: {names}.</source>
        <translation>编号和大小都相同的行是同一尾鱼，不同之处已存为备注：{names}。</translation>
    </message>
    <message>
        <source>Rows without an id are named after their line ({count}): {names}.</source>
        <translation>没有编号的行已按行号命名（{count} 行）：{names}。</translation>
    </message>
    <message>
        <source>Rows without an id at the foot were left out: {names}.</source>
        <translation>表尾没有编号的行未导入：{names}。</translation>
    </message>
    <message>
        <source>Ruler…</source>
        <translation>尺子…</translation>
    </message>
    <message>
        <source>SCALE= is in</source>
        <translation>SCALE= 的单位</translation>
    </message>
    <message>
        <source>SCALE= names no unit, so millimetre columns stay empty for {count} fish. Name it on the Data page, or import the file again with --scale-unit mm or cm.</source>
        <translation>SCALE= 没有注明单位，{count} 尾鱼的毫米列为空。请在“数据”页指定单位，或加上 --scale-unit mm 或 cm 重新导入。</translation>
    </message>
    <message>
        <source>SCALE={value} is not a number above 0</source>
        <translation>SCALE={value} 不是大于 0 的数</translation>
    </message>
    <message>
        <source>SD</source>
        <translation>标准差</translation>
    </message>
    <message>
        <source>SD of draws</source>
        <translation>各次抽样的标准差</translation>
    </message>
    <message>
        <source>SPA</source>
        <translation>连续投影算法（SPA）</translation>
    </message>
    <message>
        <source>SRC is the paper&apos;s, with no learned metric, but its coefficients are non-negative.</source>
        <translation>SRC 采用论文的形式，不学习度量，但系数限定为非负。</translation>
    </message>
    <message>
        <source>SRC on components</source>
        <translation>主成分 + SRC</translation>
    </message>
    <message>
        <source>SRC on traits by SPA</source>
        <translation>SPA 选性状 + SRC</translation>
    </message>
    <message>
        <source>SRC on traits by loading</source>
        <translation>载荷选性状 + SRC</translation>
    </message>
    <message>
        <source>SVM</source>
        <translation>支持向量机</translation>
    </message>
    <message>
        <source>Same fish</source>
        <translation>同一尾鱼</translation>
    </message>
    <message>
        <source>Same fish as…</source>
        <translation>归为同一尾鱼…</translation>
    </message>
    <message>
        <source>Same fish?</source>
        <translation>同一尾？</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Save (Space)</source>
        <translation>保存（空格）</translation>
    </message>
    <message>
        <source>Save a copy of the protocol…</source>
        <translation>另存测量方案…</translation>
    </message>
    <message>
        <source>Save a copy…</source>
        <translation>另存…</translation>
    </message>
    <message>
        <source>Save each fish with no key. This needs a scale.</source>
        <translation>不用按键即可保存每尾鱼。需要电子秤。</translation>
    </message>
    <message>
        <source>Save plots…</source>
        <translation>保存图…</translation>
    </message>
    <message>
        <source>Save the calibration</source>
        <translation>保存标定</translation>
    </message>
    <message>
        <source>Save the printable board</source>
        <translation>保存标定板以便打印</translation>
    </message>
    <message>
        <source>Save the printable board…</source>
        <translation>保存标定板以便打印…</translation>
    </message>
    <message>
        <source>Save the protocol</source>
        <translation>保存测量方案</translation>
    </message>
    <message>
        <source>Save to a file…</source>
        <translation>保存为文件…</translation>
    </message>
    <message>
        <source>Saved</source>
        <translation>已保存</translation>
    </message>
    <message>
        <source>Saved {id}, {mass:.7g} g</source>
        <translation>已保存 {id}，{mass:.7g} g</translation>
    </message>
    <message>
        <source>Saved {path}.</source>
        <translation>已保存 {path}。</translation>
    </message>
    <message>
        <source>Saved {path}. Print it on {paper} at 100%.</source>
        <translation>已保存 {path}。请用 {paper} 纸按 100% 比例打印。</translation>
    </message>
    <message>
        <source>Saved, but blurred. Wipe the glass or check the focus, then press Retake.</source>
        <translation>已保存，但照片模糊。请擦净玻璃或检查对焦，再按“重拍”。</translation>
    </message>
    <message>
        <source>Saved, but the PC&apos;s clock is earlier than the last fish. Set it, then retake.</source>
        <translation>已保存，但电脑的时间早于上一尾鱼。请校准时间后重拍。</translation>
    </message>
    <message>
        <source>Saved, but the calibration is of another camera or focus. Calibrate again.</source>
        <translation>已保存，但标定属于另一台相机或另一个焦距。请重新标定。</translation>
    </message>
    <message>
        <source>Saved, but the resolution is not the calibration&apos;s. Set it back, then retake.</source>
        <translation>已保存，但分辨率与标定时不同。请改回后重拍。</translation>
    </message>
    <message>
        <source>Saved, but the weight does not fit its size. If it touches the frame, press F8.</source>
        <translation>已保存，但重量与鱼的大小不相称。如果鱼碰到了边框，请按 F8。</translation>
    </message>
    <message>
        <source>Saved, but with glare. Move the lamp or blot the fish, then press Retake.</source>
        <translation>已保存，但有反光。请移动灯或吸干鱼体，再按“重拍”。</translation>
    </message>
    <message>
        <source>Saved, but with no millimetres. Calibrate again, then measure this fish again.</source>
        <translation>已保存，但没有毫米值。请重新标定，再重测这尾鱼。</translation>
    </message>
    <message>
        <source>Saved, but with no millimetres. Uncover the stickers, then press Retake.</source>
        <translation>已保存，但没有毫米值。请露出定位贴纸，然后按“重拍”。</translation>
    </message>
    <message>
        <source>Saving</source>
        <translation>正在保存</translation>
    </message>
    <message>
        <source>Say with --top how many fish to choose.</source>
        <translation>请用 --top 指定选留多少尾。</translation>
    </message>
    <message>
        <source>Scale</source>
        <translation>电子秤</translation>
    </message>
    <message>
        <source>Scale by a ruler</source>
        <translation>按尺子设定比例尺</translation>
    </message>
    <message>
        <source>Scale without a unit: lengths in pixels</source>
        <translation>比例尺无单位：长度以像素计</translation>
    </message>
    <message>
        <source>Scale: {state}</source>
        <translation>电子秤：{state}</translation>
    </message>
    <message>
        <source>Scored by {folds}-fold cross-validation, repeated {repeats} times. Seed {seed}.</source>
        <translation>采用 {folds} 折交叉验证，重复 {repeats} 次。随机种子 {seed}。</translation>
    </message>
    <message>
        <source>Scores</source>
        <translation>主成分得分</translation>
    </message>
    <message>
        <source>Scree</source>
        <translation>碎石图</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Seen today</source>
        <translation>今日已测</translation>
    </message>
    <message>
        <source>Seen today at {time}</source>
        <translation>今天 {time} 已测</translation>
    </message>
    <message>
        <source>Select fish in the table first.</source>
        <translation>请先在表中选择鱼。</translation>
    </message>
    <message>
        <source>Selected fish</source>
        <translation>所选的鱼</translation>
    </message>
    <message>
        <source>Selected fish are</source>
        <translation>所选的鱼为</translation>
    </message>
    <message>
        <source>Selection</source>
        <translation>选留</translation>
    </message>
    <message>
        <source>Separate from its fish</source>
        <translation>拆分为另一尾鱼</translation>
    </message>
    <message>
        <source>Sequential sums of squares of {count} units; p from {permutations} permutations of residuals.</source>
        <translation>{count} 个单元的序贯平方和；p 值来自 {permutations} 次残差置换。</translation>
    </message>
    <message>
        <source>Set</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Set group or detail…</source>
        <translation>设置组别或其他信息…</translation>
    </message>
    <message>
        <source>Set the day of measuring</source>
        <translation>设置测量日期</translation>
    </message>
    <message>
        <source>Set the day of measuring…</source>
        <translation>设置测量日期…</translation>
    </message>
    <message>
        <source>Set the group or a detail</source>
        <translation>设置组别或其他信息</translation>
    </message>
    <message>
        <source>Set the scale</source>
        <translation>设定比例尺</translation>
    </message>
    <message>
        <source>Set the status</source>
        <translation>设置状态</translation>
    </message>
    <message>
        <source>Set up</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Settling</source>
        <translation>称重中</translation>
    </message>
    <message>
        <source>Several cameras are called {name}. Choose one again on the Set up page.</source>
        <translation>有多台相机都叫 {name}。请到“设备”页重新选择。</translation>
    </message>
    <message>
        <source>Several of these fish were measured on the same day. Select the records of one fish only.</source>
        <translation>其中有几尾是同一天测量的。请只选同一尾鱼的记录。</translation>
    </message>
    <message>
        <source>Sex</source>
        <translation>性别</translation>
    </message>
    <message>
        <source>Shape PCA</source>
        <translation>体形主成分</translation>
    </message>
    <message>
        <source>Shape changes with size differently in the groups ({p}), so that depends on the size.</source>
        <translation>各组的形状随大小变化的方式不同（{p}），因此上述结果与大小有关。</translation>
    </message>
    <message>
        <source>Shape: at equal size, no difference was shown ({p}).</source>
        <translation>形状：大小相同时，未显示差异（{p}）。</translation>
    </message>
    <message>
        <source>Shape: at equal size, the groups differ ({p}).</source>
        <translation>形状：大小相同时，各组存在差异（{p}）。</translation>
    </message>
    <message>
        <source>Shapes and masses are compared between fish once {least} are marked.</source>
        <translation>标注满 {least} 尾后，才会比较个体间的体形和体质量。</translation>
    </message>
    <message>
        <source>Shapes at {times:g} standard deviations along PC{number}</source>
        <translation>沿 PC{number} 偏离 {times:g} 个标准差的体形</translation>
    </message>
    <message>
        <source>Shapes need three fish that share three landmarks or more. Mark some on the Mark page.</source>
        <translation>体形分析至少需要三尾鱼，且共有三个以上特征点。请到“标注”页标注。</translation>
    </message>
    <message>
        <source>Shapes that are not points were left out: {names}.</source>
        <translation>不是点的图形未导入：{names}。</translation>
    </message>
    <message>
        <source>Shed tag? Type the id or old tag</source>
        <translation>标签脱落？输入编号或旧标签号</translation>
    </message>
    <message>
        <source>Sheets that are hidden or hold no fish were left out: {names}.</source>
        <translation>隐藏的或不含鱼的工作表未导入：{names}。</translation>
    </message>
    <message>
        <source>Show the bin</source>
        <translation>显示回收站</translation>
    </message>
    <message>
        <source>Show the log</source>
        <translation>查看日志</translation>
    </message>
    <message>
        <source>Show these</source>
        <translation>显示这些列</translation>
    </message>
    <message>
        <source>Shrank</source>
        <translation>比上次小</translation>
    </message>
    <message>
        <source>Shrinkage LDA</source>
        <translation>收缩 LDA</translation>
    </message>
    <message>
        <source>Sibs are more alike than genes can explain. Check what else each family shares.</source>
        <translation>同胞之间的相似程度超出遗传所能解释的范围。请检查各家系还有什么共同条件。</translation>
    </message>
    <message>
        <source>Side area</source>
        <translation>侧面积</translation>
    </message>
    <message>
        <source>Simulated</source>
        <translation>模拟</translation>
    </message>
    <message>
        <source>Simulated camera</source>
        <translation>模拟相机</translation>
    </message>
    <message>
        <source>Simulated data</source>
        <translation>模拟数据</translation>
    </message>
    <message>
        <source>Simulated fish are among them.</source>
        <translation>其中有模拟鱼。</translation>
    </message>
    <message>
        <source>Simulated fish.</source>
        <translation>模拟的鱼。</translation>
    </message>
    <message>
        <source>Simulated picture</source>
        <translation>模拟画面</translation>
    </message>
    <message>
        <source>Simulated scale</source>
        <translation>模拟秤</translation>
    </message>
    <message>
        <source>Single fish can be sorted: {score}.</source>
        <translation>可以判别单尾鱼：{score}。</translation>
    </message>
    <message>
        <source>Single fish cannot be sorted reliably: {score}.</source>
        <translation>不能可靠地判别单尾鱼：{score}。</translation>
    </message>
    <message>
        <source>Single fish cannot be sorted: {score}.</source>
        <translation>不能判别单尾鱼：{score}。</translation>
    </message>
    <message>
        <source>Sire</source>
        <translation>父本</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>个体大小</translation>
    </message>
    <message>
        <source>Size alone</source>
        <translation>仅用个体大小</translation>
    </message>
    <message>
        <source>Size alone ({column}) scores {accuracy}, so the difference may be one of size, not shape.</source>
        <translation>仅用个体大小（{column}）的正确率已达 {accuracy}，差异可能在大小而不在体形。</translation>
    </message>
    <message>
        <source>Size alone ({column}) scores {accuracy}.</source>
        <translation>仅用个体大小（{column}）的正确率为 {accuracy}。</translation>
    </message>
    <message>
        <source>Size: no difference in {column} was shown ({p}).</source>
        <translation>大小：{column} 未显示差异（{p}）。</translation>
    </message>
    <message>
        <source>Size: {largest} is heavier than {smallest} ({column} {high:.4g} against {low:.4g}, {p}).</source>
        <translation>大小：{largest} 比 {smallest} 重（{column} 为 {high:.4g} 对 {low:.4g}，{p}）。</translation>
    </message>
    <message>
        <source>Size: {largest} is larger than {smallest} ({column} {high:.4g} against {low:.4g}, {p}).</source>
        <translation>大小：{largest} 比 {smallest} 大（{column} 为 {high:.4g} 对 {low:.4g}，{p}）。</translation>
    </message>
    <message>
        <source>Slope on size</source>
        <translation>对大小的斜率</translation>
    </message>
    <message>
        <source>So the score may come from size that the correction left in.</source>
        <translation>因此得分可能来自校正后残留的大小差异。</translation>
    </message>
    <message>
        <source>Some fish have several rows. The latest value of each counts.</source>
        <translation>有些鱼有多行记录，各取最新的数值。</translation>
    </message>
    <message>
        <source>Some formulas have no saved result. Open the file in Excel, save it, and import it again.</source>
        <translation>部分公式没有已保存的结果。请用 Excel 打开文件并保存，然后重新导入。</translation>
    </message>
    <message>
        <source>Some landmarks are still to be placed.</source>
        <translation>还有特征点没标。</translation>
    </message>
    <message>
        <source>Some landmarks do not lie as a fish has them. Look for swapped points on the Mark page.</source>
        <translation>有些特征点的位置不符合鱼体结构。请到“标注”页查看是否标反。</translation>
    </message>
    <message>
        <source>Some rows could not be saved. Merge the last backup to get them back.</source>
        <translation>部分记录未能恢复。请合并最近的备份以找回。</translation>
    </message>
    <message>
        <source>Some views were lower than the plate view. Check whether the camera is above or below, and that the board lay on the plate for the plate view.</source>
        <translation>有些标定图的位置低于秤盘图。请核对相机在上方还是下方，并确认拍秤盘图时标定板贴在秤盘上。</translation>
    </message>
    <message>
        <source>Something reaches in from the edge. Take it away, or step back.</source>
        <translation>有东西从边缘伸进画面。请拿开，或退后一步。</translation>
    </message>
    <message>
        <source>Something went wrong: {error!r}. Saved fish are safe.</source>
        <translation>出错了：{error!r}。已保存的鱼不受影响。</translation>
    </message>
    <message>
        <source>Something went wrong: {error!r}. Saved fish are safe. Help &gt; Show the log has the details.</source>
        <translation>出错了：{error!r}。已保存的鱼不受影响。详情见“帮助 &gt; 查看日志”。</translation>
    </message>
    <message>
        <source>Sorting and SRC</source>
        <translation>判别与 SRC</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>Square, as measured</source>
        <translation>方格实测边长</translation>
    </message>
    <message>
        <source>Standard</source>
        <translation>判别标准</translation>
    </message>
    <message>
        <source>Standard of each group, by the extension network</source>
        <translation>各组的判别标准（可拓神经网络）</translation>
    </message>
    <message>
        <source>Start again</source>
        <translation>重新开始</translation>
    </message>
    <message>
        <source>Start taking views</source>
        <translation>开始拍标定图</translation>
    </message>
    <message>
        <source>Start with a study</source>
        <translation>先建一个项目</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Status since</source>
        <translation>状态起始日期</translation>
    </message>
    <message>
        <source>Steady</source>
        <translation>稳定</translation>
    </message>
    <message>
        <source>Steady within</source>
        <translation>稳定范围</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>Stepwise choice of traits</source>
        <translation>性状的逐步筛选</translation>
    </message>
    <message>
        <source>StereoMorph&apos;s curves were left out ({count}): {names}.</source>
        <translation>StereoMorph 的曲线未导入（{count}）：{names}。</translation>
    </message>
    <message>
        <source>Stock</source>
        <translation>存栏</translation>
    </message>
    <message>
        <source>Stop for now</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>Stop recording</source>
        <translation>停止录制</translation>
    </message>
    <message>
        <source>Stop replay</source>
        <translation>停止回放</translation>
    </message>
    <message>
        <source>Stop using borrowed examples</source>
        <translation>停用借来的样例</translation>
    </message>
    <message>
        <source>Stop using it</source>
        <translation>停止使用</translation>
    </message>
    <message>
        <source>Stored values that differ from the imported ones were kept ({count}): {names}. Edit them under Data.</source>
        <translation>已存的值与导入的值不同，保留了已存的值（{count} 处）：{names}。可在“数据”页修改。</translation>
    </message>
    <message>
        <source>Suggested points were accepted without review.</source>
        <translation>建议点未经复核即被采纳。</translation>
    </message>
    <message>
        <source>Suggesting</source>
        <translation>正在生成建议点</translation>
    </message>
    <message>
        <source>Suggestions</source>
        <translation>建议点</translation>
    </message>
    <message>
        <source>Summary</source>
        <translation>汇总</translation>
    </message>
    <message>
        <source>Supervised Isomap</source>
        <translation>有监督 Isomap</translation>
    </message>
    <message>
        <source>TPS landmarks, in millimetres where calibrated (*.tps)</source>
        <translation>TPS 特征点，已标定的以毫米计 (*.tps)</translation>
    </message>
    <message>
        <source>TPS landmarks, in pixels on the photo (*.tps)</source>
        <translation>TPS 特征点，照片像素坐标 (*.tps)</translation>
    </message>
    <message>
        <source>Tab goes to the next one. Drag what is wrong, then press Enter to confirm.</source>
        <translation>按 Tab 转到下一个。拖动不对的点，再按回车确认。</translation>
    </message>
    <message>
        <source>Tables</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Tables ({patterns})</source>
        <translation>表格 ({patterns})</translation>
    </message>
    <message>
        <source>Tables and figures…</source>
        <translation>表格和图…</translation>
    </message>
    <message>
        <source>Tag</source>
        <translation>标签</translation>
    </message>
    <message>
        <source>Tag reader</source>
        <translation>标签读取器</translation>
    </message>
    <message>
        <source>Tag {tag}, sent as “{raw}”</source>
        <translation>标签 {tag}，原始数据“{raw}”</translation>
    </message>
    <message>
        <source>Tags only</source>
        <translation>只读标签</translation>
    </message>
    <message>
        <source>Tags that are on another fish were not given to: {names}.</source>
        <translation>以下各鱼的标签已属于别的鱼，未导入：{names}。</translation>
    </message>
    <message>
        <source>Tags that stand on two fish were given to neither, and are kept as notes: {names}.</source>
        <translation>同时出现在两尾鱼上的标签未分配给任何一尾，已保存为备注：{names}。</translation>
    </message>
    <message>
        <source>Tags: {state}</source>
        <translation>读取器：{state}</translation>
    </message>
    <message>
        <source>Take a new photo now, in the camera&apos;s own program.</source>
        <translation>现在请用相机自带的软件重新拍一张。</translation>
    </message>
    <message>
        <source>Take again</source>
        <translation>请再拍</translation>
    </message>
    <message>
        <source>Take back</source>
        <translation>撤回</translation>
    </message>
    <message>
        <source>Take back the last point</source>
        <translation>撤回上一个点</translation>
    </message>
    <message>
        <source>Take it off the plate.</source>
        <translation>请把它从秤盘上拿走。</translation>
    </message>
    <message>
        <source>Take photo</source>
        <translation>请拍照</translation>
    </message>
    <message>
        <source>Take the other&apos;s values</source>
        <translation>采用对方的值</translation>
    </message>
    <message>
        <source>Taking the plate view…</source>
        <translation>正在拍秤盘标定图…</translation>
    </message>
    <message>
        <source>Tank</source>
        <translation>池号</translation>
    </message>
    <message>
        <source>Tare</source>
        <translation>去皮</translation>
    </message>
    <message>
        <source>Tare (F3)</source>
        <translation>去皮（F3）</translation>
    </message>
    <message>
        <source>Telling the classes apart</source>
        <translation>类别判别</translation>
    </message>
    <message>
        <source>Telling the groups apart</source>
        <translation>组别判别</translation>
    </message>
    <message>
        <source>Term</source>
        <translation>变异来源</translation>
    </message>
    <message>
        <source>Test on the means of the independent units: {test}.</source>
        <translation>对独立单元均值的检验：{test}。</translation>
    </message>
    <message>
        <source>Test the score by shuffling (slower)</source>
        <translation>用置换检验得分（较慢）</translation>
    </message>
    <message>
        <source>Test weight</source>
        <translation>砝码质量</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>That is enough. RMS error {error:.2f} px.</source>
        <translation>已经够了。均方根误差 {error:.2f} 像素。</translation>
    </message>
    <message>
        <source>The 95% bound, in % of body length</source>
        <translation>95% 误差限，以占体长的 % 表示</translation>
    </message>
    <message>
        <source>The PC&apos;s clock was earlier than the fish before. Set the day, or there is no growth.</source>
        <translation>电脑的时间早于前一尾鱼。请设置日期，否则不计算生长。</translation>
    </message>
    <message>
        <source>The bin is empty. Untick “Show the bin” to see the study&apos;s fish.</source>
        <translation>回收站是空的。取消勾选“显示回收站”即可看到项目中的鱼。</translation>
    </message>
    <message>
        <source>The board is on the plate</source>
        <translation>标定板已放在秤盘上</translation>
    </message>
    <message>
        <source>The board is too nearly parallel in all the views, so they cannot determine the lens. Add views with it tilted by 20 to 30 degrees: to the left, the right, the front and the back.</source>
        <translation>各张图中标定板的朝向过于接近，无法确定镜头参数。请补拍向左、右、前、后倾斜 20 至 30 度的图。</translation>
    </message>
    <message>
        <source>The board reached only {share:.0%} of the picture. Add views near the edges and the corners.</source>
        <translation>标定板只覆盖了画面的 {share:.0%}。请在边缘和四角补拍。</translation>
    </message>
    <message>
        <source>The board runs off the edge of the picture.</source>
        <translation>标定板超出了画面边缘。</translation>
    </message>
    <message>
        <source>The body is curved, so its lengths read short. Photograph it again if you can.</source>
        <translation>鱼体弯曲，长度会偏短。如有可能请重拍。</translation>
    </message>
    <message>
        <source>The body is curved, so straight lengths read short.</source>
        <translation>鱼体弯曲，直线长度会偏短。</translation>
    </message>
    <message>
        <source>The calibration does not name its camera.</source>
        <translation>此标定未记录所用的相机。</translation>
    </message>
    <message>
        <source>The calibration is of another camera.</source>
        <translation>此标定属于另一台相机。</translation>
    </message>
    <message>
        <source>The calipers give {ratio:g} ({count} fish, from {least:.2f} to {most:.2f}).</source>
        <translation>卡尺测得 {ratio:g}（{count} 尾，{least:.2f} 至 {most:.2f}）。</translation>
    </message>
    <message>
        <source>The camera did not take that exposure. Try another, or set it in the maker&apos;s program.</source>
        <translation>相机未接受该曝光值。请换一个值，或在厂家软件中设置。</translation>
    </message>
    <message>
        <source>The camera did not take that gain. Try another, or set it in the maker&apos;s program.</source>
        <translation>相机未接受该增益。请换一个值，或在厂商软件中设置。</translation>
    </message>
    <message>
        <source>The camera did not take that white balance. Try another, or set it in the maker&apos;s program.</source>
        <translation>相机未接受该白平衡值。请换一个值，或在厂家软件中设置。</translation>
    </message>
    <message>
        <source>The camera does not offer that resolution. Choose the one that it gives.</source>
        <translation>相机不支持该分辨率。请选择它实际输出的分辨率。</translation>
    </message>
    <message>
        <source>The camera had moved since its calibration. Calibrate again and assign that one.</source>
        <translation>相机在标定后移动过。请重新标定并指定新的标定。</translation>
    </message>
    <message>
        <source>The camera is above the plate.</source>
        <translation>相机在秤盘上方。</translation>
    </message>
    <message>
        <source>The camera is below the plate.</source>
        <translation>相机在秤盘下方。</translation>
    </message>
    <message>
        <source>The camera now gives {size[0]} x {size[1]} pixels, and the calibration is for {old[0]} x {old[1]}.</source>
        <translation>相机现在输出 {size[0]} x {size[1]} 像素，而标定适用于 {old[0]} x {old[1]}。</translation>
    </message>
    <message>
        <source>The camera sends {format}. Set it to a Mono, Bayer or RGB format in the maker&apos;s program.</source>
        <translation>相机输出 {format}。请在厂商软件中改为 Mono、Bayer 或 RGB 格式。</translation>
    </message>
    <message>
        <source>The camera {name} was not found. Check its cable and power, and install its maker&apos;s software.</source>
        <translation>未找到相机 {name}。请检查线缆和电源，并安装厂商软件。</translation>
    </message>
    <message>
        <source>The camera {name} was not found. Plug it in, or choose another on the Set up page.</source>
        <translation>未找到相机 {name}。请接好，或到“设备”页另选一台。</translation>
    </message>
    <message>
        <source>The camera&apos;s picture</source>
        <translation>相机画面</translation>
    </message>
    <message>
        <source>The camera&apos;s picture is behind the scale, so no fish is saved. Lay any that were missed again.</source>
        <translation>相机画面落后于电子秤，因此不保存任何鱼。漏掉的鱼请重新放上。</translation>
    </message>
    <message>
        <source>The check was stopped. Anything below is from an earlier one.</source>
        <translation>检查已中止。下方内容是上一次的结果。</translation>
    </message>
    <message>
        <source>The connection to the scale on {port} was lost. Check its cable.</source>
        <translation>与 {port} 上电子秤的连接已断开。请检查连接线。</translation>
    </message>
    <message>
        <source>The connection to {name} was lost. Check its cable and power.</source>
        <translation>与 {name} 的连接已断开。请检查线缆和电源。</translation>
    </message>
    <message>
        <source>The damaged database is kept as {name}.</source>
        <translation>损坏的数据库已保留为 {name}。</translation>
    </message>
    <message>
        <source>The database of {folder} is intact, so it was left as it is.</source>
        <translation>{folder} 的数据库完好，未作改动。</translation>
    </message>
    <message>
        <source>The date {date} can be read in two ways, so ages are unknown. Write dates as 2026-10-01.</source>
        <translation>日期 {date} 有两种读法，因此日龄未知。请把日期写成 2026-10-01。</translation>
    </message>
    <message>
        <source>The day of measuring was taken from a title or a sheet&apos;s name: {names}.</source>
        <translation>测量日期取自标题或工作表名称：{names}。</translation>
    </message>
    <message>
        <source>The day&apos;s summary is in {path}.</source>
        <translation>今日小结在 {path}。</translation>
    </message>
    <message>
        <source>The details are in {path}.</source>
        <translation>详情见 {path}。</translation>
    </message>
    <message>
        <source>The diamonds are rough guesses.</source>
        <translation>菱形只是粗略估计。</translation>
    </message>
    <message>
        <source>The difference of two means over the sum of their SDs. Mayr&apos;s level for subspecies is {level}.</source>
        <translation>两组均值之差除以两组标准差之和。Mayr 的亚种标准为 {level}。</translation>
    </message>
    <message>
        <source>The disk that holds {path} is full. Free some room and try again.</source>
        <translation>{path} 所在的磁盘已满。请腾出空间后重试。</translation>
    </message>
    <message>
        <source>The drive that holds {path} failed. Check that it is connected and has room, then try again.</source>
        <translation>{path} 所在的磁盘出错。请确认它已连接且有空间，然后重试。</translation>
    </message>
    <message>
        <source>The earlier outline is back.</source>
        <translation>已恢复原来的轮廓。</translation>
    </message>
    <message>
        <source>The empty plate does not read zero. Wipe it and press Zero.</source>
        <translation>空秤盘读数不为零。请擦净后按“置零”。</translation>
    </message>
    <message>
        <source>The extension network classes {ours:.1%} of {year} right, and loses to {rival} at {theirs:.1%}.</source>
        <translation>可拓神经网络对 {year} 年的分级正确率为 {ours:.1%}，低于{rival}的 {theirs:.1%}。</translation>
    </message>
    <message>
        <source>The extension network classes {ours:.1%} of {year} right. Its best rival is {rival} at {theirs:.1%}.</source>
        <translation>可拓神经网络对 {year} 年的分级正确率为 {ours:.1%}。其他方法中最好的是{rival}，为 {theirs:.1%}。</translation>
    </message>
    <message>
        <source>The file&apos;s own scale</source>
        <translation>文件自带的比例尺</translation>
    </message>
    <message>
        <source>The first trait weighs 1. A negative weight selects the other way.</source>
        <translation>第一个性状的权重为 1。权重为负表示反向选择。</translation>
    </message>
    <message>
        <source>The first {count} are shown. The exported table has them all.</source>
        <translation>只显示前 {count} 行。导出的表格含全部内容。</translation>
    </message>
    <message>
        <source>The fish on the plate was saved with no tag. F5 gives it {tag}; lifting it drops the tag.</source>
        <translation>秤盘上的鱼保存时没有标签。按 F5 把 {tag} 给它；取走鱼则丢弃该标签。</translation>
    </message>
    <message>
        <source>The fish, for life</source>
        <translation>鱼（终生不变）</translation>
    </message>
    <message>
        <source>The fit needs three fish of different sizes, each with a mass and a body length in mm.</source>
        <translation>拟合需要三尾大小不同的鱼，且都有体质量和以毫米计的体长。</translation>
    </message>
    <message>
        <source>The focus is not where it was at the calibration.</source>
        <translation>对焦与标定时不同。</translation>
    </message>
    <message>
        <source>The focus was {focus:g}.</source>
        <translation>对焦值为 {focus:g}。</translation>
    </message>
    <message>
        <source>The folder into which the camera&apos;s program saves</source>
        <translation>相机软件保存照片的文件夹</translation>
    </message>
    <message>
        <source>The glass is wet or dirty. Wipe it. If it is clean, press Zero.</source>
        <translation>玻璃有水或污渍，请擦净。如果是干净的，请按“置零”。</translation>
    </message>
    <message>
        <source>The groups are unequal. Counting each alike, the score is {accuracy} and chance is {chance}.</source>
        <translation>各组尾数不等。各组等权计算时，得分为 {accuracy}，随机水平为 {chance}。</translation>
    </message>
    <message>
        <source>The groups differ ({p}, on {units}), but no difference beyond size was shown.</source>
        <translation>各组存在差异（{p}，基于 {units}），但除大小之外未显示差异。</translation>
    </message>
    <message>
        <source>The groups differ ({p}, on {units}).</source>
        <translation>各组存在差异（{p}，基于 {units}）。</translation>
    </message>
    <message>
        <source>The groups have no common slope on size ({p}), so the size correction is not reliable.</source>
        <translation>各组没有共同的随大小变化的斜率（{p}），因此大小校正不可靠。</translation>
    </message>
    <message>
        <source>The groups lie furthest apart in {traits}.</source>
        <translation>组间差别最大的是 {traits}。</translation>
    </message>
    <message>
        <source>The groups were compared within each {column}.</source>
        <translation>各组是在每个 {column} 之内比较的。</translation>
    </message>
    <message>
        <source>The heritability is very uncertain. Measure more fish, from more families.</source>
        <translation>遗传力很不确定。请测量更多家系的更多个体。</translation>
    </message>
    <message>
        <source>The id {taken} is taken, so the next fish will be {id}.</source>
        <translation>编号 {taken} 已被占用，下一尾将编为 {id}。</translation>
    </message>
    <message>
        <source>The key “{key}” is unknown.</source>
        <translation>无法识别键“{key}”。</translation>
    </message>
    <message>
        <source>The landmarks are aligned, mirrored where need be, to the Procrustes mean of each training fold.</source>
        <translation>特征点对齐到各训练折的普氏平均形状，必要时作镜像。</translation>
    </message>
    <message>
        <source>The last change to {id} was not stored and has been taken back. {cause}</source>
        <translation>对 {id} 的最后一次修改未能保存，已撤回。{cause}</translation>
    </message>
    <message>
        <source>The last fish is not saved yet. Fix the cause, then go back to Capture.</source>
        <translation>上一尾鱼尚未保存。请排除原因后回到“采集”页。</translation>
    </message>
    <message>
        <source>The last fish is not saved yet: {cause} It is tried again while Capture is open.</source>
        <translation>上一尾鱼还没保存：{cause}只要停留在“采集”页，就会自动重试。</translation>
    </message>
    <message>
        <source>The last photo arrived whole.</source>
        <translation>上一张照片已完整收到。</translation>
    </message>
    <message>
        <source>The last rows hold only their running number, and were left out.</source>
        <translation>最后几行只有序号，已略去。</translation>
    </message>
    <message>
        <source>The lengths show that columns with no unit are in kg: {names}.</source>
        <translation>根据体长判断，未注明单位的列以千克计：{names}。</translation>
    </message>
    <message>
        <source>The lengths show which column is the body mass: {names}.</source>
        <translation>根据长度判断，体重是这一列：{names}。</translation>
    </message>
    <message>
        <source>The line has a time and no event.</source>
        <translation>该行只有时间，没有事件。</translation>
    </message>
    <message>
        <source>The line is not a JSON object in UTF-8.</source>
        <translation>该行不是 UTF-8 编码的 JSON 对象。</translation>
    </message>
    <message>
        <source>The line is over {megabytes} MB.</source>
        <translation>该行超过 {megabytes} MB。</translation>
    </message>
    <message>
        <source>The load is too light to show the unit. Put a heavier one on the plate.</source>
        <translation>物体太轻，无法判断单位。请在秤盘上放一个更重的。</translation>
    </message>
    <message>
        <source>The mass does not fit the fish&apos;s size in its photo.</source>
        <translation>体质量与照片中鱼的大小不相称。</translation>
    </message>
    <message>
        <source>The mass was typed, not read from the scale.</source>
        <translation>体质量是手工输入的，不是电子秤读数。</translation>
    </message>
    <message>
        <source>The masses show that each day&apos;s fish are other fish, so each id begins with its day, as in {id}.</source>
        <translation>体重表明每天测量的是不同的鱼，因此每个编号前都加上了日期，如 {id}。</translation>
    </message>
    <message>
        <source>The model was made from simulated fish.</source>
        <translation>此模型由模拟鱼建立。</translation>
    </message>
    <message>
        <source>The model was not shown to do better than chance.</source>
        <translation>未能证明此模型优于随机水平。</translation>
    </message>
    <message>
        <source>The name of {path} is garbled, as by unzipping. Rename the file.</source>
        <translation>{path} 的文件名是乱码，可能由解压造成。请重命名。</translation>
    </message>
    <message>
        <source>The new protocol lacks the landmark {name}, which is marked in {folder}. Keep that landmark, or start a new study.</source>
        <translation>新的测量方案缺少特征点 {name}，而 {folder} 中已标注了它。请保留该点，或新建项目。</translation>
    </message>
    <message>
        <source>The newest work may be missing. Check the last fish.</source>
        <translation>最近的工作可能已丢失。请核对最后几尾鱼。</translation>
    </message>
    <message>
        <source>The outline is kept.</source>
        <translation>轮廓已保留。</translation>
    </message>
    <message>
        <source>The paper&apos;s 7 ratios by SPA</source>
        <translation>论文按 SPA 选出的 7 个比值</translation>
    </message>
    <message>
        <source>The paper&apos;s 8 ratios by loading</source>
        <translation>论文按载荷选出的 8 个比值</translation>
    </message>
    <message>
        <source>The paper&apos;s study (half and half)</source>
        <translation>论文的做法（对半划分）</translation>
    </message>
    <message>
        <source>The paper&apos;s study: half of each group trains, and the other half is scored. Seed {seed}.</source>
        <translation>论文的做法：每组一半用于训练，另一半用于评估。随机种子 {seed}。</translation>
    </message>
    <message>
        <source>The pattern does not fit {count} names, so only their folder relates them: {names}.</source>
        <translation>有 {count} 个文件名不匹配，只能按文件夹归组：{names}。</translation>
    </message>
    <message>
        <source>The pedigree has a loop: these fish are their own ancestors: {ids}. Fix their sires and dams.</source>
        <translation>系谱有循环：这些鱼是自己的祖先：{ids}。请改正其父本和母本。</translation>
    </message>
    <message>
        <source>The pedigree has over {limit} generations. Check the columns of sires and dams.</source>
        <translation>系谱超过 {limit} 个世代。请核对父本列和母本列。</translation>
    </message>
    <message>
        <source>The photo is not of the calibration&apos;s resolution. Calibrate at this one and assign that.</source>
        <translation>照片的分辨率与标定不同。请按此分辨率标定，并把该标定指定给它。</translation>
    </message>
    <message>
        <source>The photo was not sharp.</source>
        <translation>照片不清晰。</translation>
    </message>
    <message>
        <source>The photos are brought to one length, but keep any change of shape with size.</source>
        <translation>照片已缩放到同一长度，但体形随大小的变化仍然保留。</translation>
    </message>
    <message>
        <source>The photos show that y counts the other way than is usual for the format: {names}.</source>
        <translation>从照片来看，y 轴方向与该格式的惯例相反：{names}。</translation>
    </message>
    <message>
        <source>The picture from {name} has stopped. Check its cable and the light.</source>
        <translation>{name} 的画面已停止。请检查连接线和照明。</translation>
    </message>
    <message>
        <source>The picture is live.</source>
        <translation>实时画面正常。</translation>
    </message>
    <message>
        <source>The picture {name!r} is outside the recording&apos;s folder.</source>
        <translation>图片 {name!r} 不在录制文件夹内。</translation>
    </message>
    <message>
        <source>The plate is {tilt:.0f}° off square to the camera. Unless the camera is mounted so, the board was not lying flat on the plate.</source>
        <translation>秤盘与相机偏离正对 {tilt:.0f}°。除非相机本来如此安装，否则是标定板没有平放在秤盘上。</translation>
    </message>
    <message>
        <source>The plate view</source>
        <translation>秤盘标定图</translation>
    </message>
    <message>
        <source>The plate&apos;s stickers were not seen, so the camera may have moved.</source>
        <translation>未看到秤盘上的定位标记，相机可能移动过。</translation>
    </message>
    <message>
        <source>The points of the curves were imported as landmarks.</source>
        <translation>曲线上的点已作为特征点导入。</translation>
    </message>
    <message>
        <source>The port {port} is busy. Close the other program or Fishstation window that uses it.</source>
        <translation>串口 {port} 被占用。请关闭正在使用它的其他程序或 Fishstation 窗口。</translation>
    </message>
    <message>
        <source>The port {port} was not found. Plug its cable into the same socket as before, or choose again.</source>
        <translation>未找到端口 {port}。请把线缆插回原来的接口，或重新选择。</translation>
    </message>
    <message>
        <source>The protocol has no body length. On the Data page, add a distance named BL under Study.</source>
        <translation>测量方案中没有体长。请在“数据”页的“项目”下添加名为 BL 的距离。</translation>
    </message>
    <message>
        <source>The protocol of {other} differs in: {parts}. This study&apos;s protocol now measures every fish.</source>
        <translation>{other} 的测量方案在以下方面不同：{parts}。现在所有鱼都按本项目的方案测量。</translation>
    </message>
    <message>
        <source>The protocol was damaged, and another is in its place. Check it on the Data page.</source>
        <translation>测量方案已损坏，已换用另一方案。请在“数据”页核对。</translation>
    </message>
    <message>
        <source>The protocol {source} cannot be used: {cause}. Fix it in a text editor.</source>
        <translation>无法使用测量方案 {source}：{cause}。请用文本编辑器修改。</translation>
    </message>
    <message>
        <source>The ranking names {names}, but the features are: {features}. Rank only those.</source>
        <translation>排序中有 {names}，但所选特征是：{features}。只能对这些特征排序。</translation>
    </message>
    <message>
        <source>The ranking&apos;s {name} is repeated or is no factor. Rank these, each once: {names}.</source>
        <translation>排序中的 {name} 重复或不是因子。请对以下因子排序，各写一次：{names}。</translation>
    </message>
    <message>
        <source>The reader sent “{text}”, which is no tag. Check the baud rate, and read the tag again.</source>
        <translation>读取器发来的“{text}”不是标签号。请检查波特率，再重新读取。</translation>
    </message>
    <message>
        <source>The recording is full, and has stopped. Capture goes on.</source>
        <translation>录制已满，已经停止。采集继续。</translation>
    </message>
    <message>
        <source>The recording is in {folder}.</source>
        <translation>录制内容在 {folder}。</translation>
    </message>
    <message>
        <source>The recording {path} is full. Start another.</source>
        <translation>录制文件 {path} 已满。请另建一个。</translation>
    </message>
    <message>
        <source>The recording {path} is over {megabytes} MB. Choose a shorter one.</source>
        <translation>录制文件 {path} 超过 {megabytes} MB。请选短一些的。</translation>
    </message>
    <message>
        <source>The replay of {name} has ended.</source>
        <translation>{name} 已回放完毕。</translation>
    </message>
    <message>
        <source>The resolution or the focus has changed, so the views are taken again.</source>
        <translation>分辨率或对焦已改变，需要重新拍摄标定图。</translation>
    </message>
    <message>
        <source>The retake is in the bin, and {id} has its earlier photo and {mass_g:g} g again.</source>
        <translation>重拍的记录已移入回收站，{id} 恢复为原来的照片和 {mass_g:g} g。</translation>
    </message>
    <message>
        <source>The rig has not been checked today. See Calibrate &gt; Day check.</source>
        <translation>测量台今天还没检查。请到“标定 &gt; 每日检查”。</translation>
    </message>
    <message>
        <source>The rig now shows KEEP for {keep} fish and CULL for {cull}.</source>
        <translation>测量台现在对 {keep} 尾显示留种，对 {cull} 尾显示淘汰。</translation>
    </message>
    <message>
        <source>The same fish as (id)</source>
        <translation>与哪尾鱼相同（编号）</translation>
    </message>
    <message>
        <source>The samples differ ({p}, on {units}), but the cause is unknown.</source>
        <translation>样本之间存在差异（{p}，基于 {units}），但原因不明。</translation>
    </message>
    <message>
        <source>The scale failed its last check. Repeat it under Calibrate &gt; Day check.</source>
        <translation>电子秤上次检查未通过。请到“标定 &gt; 每日检查”重做。</translation>
    </message>
    <message>
        <source>The scale has gone silent. Let the load come to rest, or check the scale&apos;s power and cable.</source>
        <translation>秤不再发送数据。请等重物静止，或检查秤的电源和连接线。</translation>
    </message>
    <message>
        <source>The scale has no steady weight. Wait until it has, then try again.</source>
        <translation>秤的读数还不稳定。请等稳定后再试。</translation>
    </message>
    <message>
        <source>The scale is busy. Wait, or leave its menu.</source>
        <translation>秤正忙。请稍候，或退出仪表菜单。</translation>
    </message>
    <message>
        <source>The scale is counting pieces. Switch it to weighing.</source>
        <translation>秤处于计数模式。请切换到称重模式。</translation>
    </message>
    <message>
        <source>The scale is sending. Check the weight against its display.</source>
        <translation>已收到秤的数据。请核对重量与仪表显示是否一致。</translation>
    </message>
    <message>
        <source>The scale reports an overload. Take the load off the plate.</source>
        <translation>秤报告超载。请取下秤盘上的东西。</translation>
    </message>
    <message>
        <source>The scale reports an underload. Check that the plate rests on all its load cells.</source>
        <translation>秤报告欠载。请检查秤盘是否压在所有传感器上。</translation>
    </message>
    <message>
        <source>The scale sends an = format, whose digits may run either way. Choose the format yaohua-eq-reversed or yaohua-eq-forward, and check the weight against the scale&apos;s display.</source>
        <translation>秤发送的是“=”格式，数字可能正序也可能倒序。请选择 yaohua-eq-reversed 或 yaohua-eq-forward 格式，并与仪表显示的重量核对。</translation>
    </message>
    <message>
        <source>The scale sends its tare, not the weight. Set it to send net (menu P4 on an XK3190-A27E).</source>
        <translation>秤发送的是皮重，不是重量。请设为发送净重（XK3190-A27E 的菜单 P4）。</translation>
    </message>
    <message>
        <source>The scale sends no unit, so it gave no weight. Replay with --unit.</source>
        <translation>电子秤不发送单位，因此没有重量。回放时请加上 --unit。</translation>
    </message>
    <message>
        <source>The scale sends no unit, so kg is assumed. Check its display, and give --unit.</source>
        <translation>电子秤不发送单位，暂按 kg 处理。请核对秤的显示，并给出 --unit。</translation>
    </message>
    <message>
        <source>The scale sends no unit. Put a known weight on the plate, and confirm the unit in Set up.</source>
        <translation>电子秤不发送单位。请在秤盘上放一个已知重量的物体，并在“设备”页确认单位。</translation>
    </message>
    <message>
        <source>The scale sends {number}, which is not {typed} in any unit. Check the format, and zero the empty plate.</source>
        <translation>电子秤发送的是 {number}，按任何单位都不等于 {typed}。请检查格式，并将空秤盘置零。</translation>
    </message>
    <message>
        <source>The scale shows a load. Wipe the plate and press Zero.</source>
        <translation>秤上有重量。请擦净秤盘后按“置零”。</translation>
    </message>
    <message>
        <source>The scale that you gave replaced the stored one ({count}): {names}.</source>
        <translation>你指定的比例尺已替换原有比例尺（{count} 张）：{names}。</translation>
    </message>
    <message>
        <source>The scale that you gave was used in place of SCALE=.</source>
        <translation>已用你指定的比例尺代替 SCALE=。</translation>
    </message>
    <message>
        <source>The scale weighs in {unit}. Confirm it again if you change the unit on the scale.</source>
        <translation>电子秤的单位是 {unit}。如果在秤上更改了单位，请重新确认。</translation>
    </message>
    <message>
        <source>The scale&apos;s format must be named. Replay with --format yaohua-eq-forward or yaohua-eq-reversed.</source>
        <translation>必须指明电子秤的格式。回放时请加上 --format yaohua-eq-forward 或 yaohua-eq-reversed。</translation>
    </message>
    <message>
        <source>The scale&apos;s unit is mm or cm, not {unit}.</source>
        <translation>比例尺的单位只能是 mm 或 cm，不能是 {unit}。</translation>
    </message>
    <message>
        <source>The scale&apos;s {step:g} g step is coarse for this fish.</source>
        <translation>秤的分度值为 {step:g} g，对这尾鱼来说太粗。</translation>
    </message>
    <message>
        <source>The selection</source>
        <translation>选留结果</translation>
    </message>
    <message>
        <source>The selection was too scattered in this order and was cleared.</source>
        <translation>按此顺序所选的行过于分散，已取消选择。</translation>
    </message>
    <message>
        <source>The sheet {name} was read, and not {names}.</source>
        <translation>已读取工作表 {name}，未读取 {names}。</translation>
    </message>
    <message>
        <source>The side area is left empty.</source>
        <translation>侧面积已留空。</translation>
    </message>
    <message>
        <source>The simulated scale is sending.</source>
        <translation>模拟秤正在发送数据。</translation>
    </message>
    <message>
        <source>The slopes on size are pooled within groups, and fitted in each training fold.</source>
        <translation>对大小的斜率取组内合并值，在各训练折中分别拟合。</translation>
    </message>
    <message>
        <source>The snout and the tail base are on one spot. Take the points back and click them again.</source>
        <translation>吻端和尾鳍基部在同一位置。请撤回后重新点击。</translation>
    </message>
    <message>
        <source>The study has a field {name} of another kind or unit. Choose another name.</source>
        <translation>项目中已有类型或单位不同的字段 {name}。请换一个名称。</translation>
    </message>
    <message>
        <source>The study has a group {group}, so {typed} is taken to mean that. Another group needs a new name.</source>
        <translation>项目中已有组别 {group}，{typed} 将视为该组。如果是另一组，请换个名称。</translation>
    </message>
    <message>
        <source>The study has changed since these results. Analyse or classify again.</source>
        <translation>得出这些结果后项目已有改动。请重新分析或判别。</translation>
    </message>
    <message>
        <source>The study has no column {name}. Its columns are: {names}.</source>
        <translation>项目中没有列 {name}。现有的列：{names}。</translation>
    </message>
    <message>
        <source>The study has the files&apos; landmarks and no traits. To get lengths, add distances on the Data page.</source>
        <translation>项目采用了文件中的特征点，但还没有性状。如需长度，请在“数据”页添加距离。</translation>
    </message>
    <message>
        <source>The study has {count} numbered landmarks and no traits. To get lengths, import with a protocol that defines traits between point_1 to point_{count}.</source>
        <translation>项目有 {count} 个按序号命名的特征点，没有性状。要得到长度，请在导入时指定测量方案，用 point_1 至 point_{count} 定义性状。</translation>
    </message>
    <message>
        <source>The study names a photo outside its photos folder: {photo}. Restore it from a backup.</source>
        <translation>项目引用了照片文件夹之外的照片：{photo}。请从备份恢复。</translation>
    </message>
    <message>
        <source>The study now uses the protocol that you gave.</source>
        <translation>项目已改用你指定的测量方案。</translation>
    </message>
    <message>
        <source>The study says that a newer Fishstation wrote it, but does not look so.</source>
        <translation>该项目标明由更新版本的 Fishstation 写入，但内容与此不符。</translation>
    </message>
    <message>
        <source>The study takes thickness as {ratio:g} × {trait}.</source>
        <translation>本项目按 {ratio:g} × {trait} 估算体厚。</translation>
    </message>
    <message>
        <source>The study to borrow from</source>
        <translation>从哪个项目借用</translation>
    </message>
    <message>
        <source>The study&apos;s own</source>
        <translation>本项目的方案</translation>
    </message>
    <message>
        <source>The study&apos;s protocol</source>
        <translation>本项目的测量方案</translation>
    </message>
    <message>
        <source>The summary to the right of column {number} was left out.</source>
        <translation>第 {number} 列右侧的汇总未导入。</translation>
    </message>
    <message>
        <source>The tag {tag} came just after a fish was lifted, and was dropped. Read it with its fish on the plate.</source>
        <translation>标签 {tag} 是在鱼刚被取走后读到的，已丢弃。请在这尾鱼放在秤盘上时读取。</translation>
    </message>
    <message>
        <source>The tag {tag} is on both {first} and {second}. Fix that on the Data page.</source>
        <translation>标签 {tag} 同时属于 {first} 和 {second}。请在“数据”页更正。</translation>
    </message>
    <message>
        <source>The tag {tag} is on more than one fish: {ids}. All are kept; fix the tag on the Data page.</source>
        <translation>标签 {tag} 出现在多尾鱼上：{ids}。均已保留；请在“数据”页更正标签。</translation>
    </message>
    <message>
        <source>The tag {tag} is on {id}. Read a tag that no fish has.</source>
        <translation>标签 {tag} 已属于 {id}。请读取一个未用过的标签。</translation>
    </message>
    <message>
        <source>The tag {tag} was dropped, so that no other fish gets it. Read it again.</source>
        <translation>标签 {tag} 已丢弃，以免记到别的鱼上。请重新读取。</translation>
    </message>
    <message>
        <source>The text that begins {text} is too long for an Excel cell. Shorten it, or export as .csv.</source>
        <translation>以 {text} 开头的文本太长，Excel 单元格放不下。请缩短，或导出为 .csv。</translation>
    </message>
    <message>
        <source>The thickness ratio is now {ratio:g}, for every calibrated fish of the study.</source>
        <translation>体厚比已改为 {ratio:g}，适用于本项目所有已标定的鱼。</translation>
    </message>
    <message>
        <source>The ticks are {span:.1f} pixels apart. Click again to move one.</source>
        <translation>两条刻度线相距 {span:.1f} 像素。再次点击可移动其中一个。</translation>
    </message>
    <message>
        <source>The time goes back, from {before} s to {t} s.</source>
        <translation>时间倒退了：从 {before} 秒到 {t} 秒。</translation>
    </message>
    <message>
        <source>The traits are corrected for size ({column}).</source>
        <translation>各性状已按个体大小（{column}）校正。</translation>
    </message>
    <message>
        <source>The unit that the file states for {header} does not fit the lengths.</source>
        <translation>文件中注明的 {header} 的单位与长度不符。</translation>
    </message>
    <message>
        <source>The usual ones</source>
        <translation>常用列</translation>
    </message>
    <message>
        <source>The values are those of a fish whose {column} is {size:.4g}.</source>
        <translation>各数值对应 {column} 为 {size:.4g} 的鱼。</translation>
    </message>
    <message>
        <source>The views were nearer the camera than the plate view, as under a camera above. If it is above, measure the board&apos;s thickness, which was taken as 0 mm. If it is below, take the plate view again.</source>
        <translation>各标定图比秤盘图更靠近相机，与相机在上方时的情形相同。若相机在上方，请测量标定板厚度（现按 0 mm 计）。若在下方，请重拍秤盘图。</translation>
    </message>
    <message>
        <source>The weight does not fit this fish. Is the plate free?</source>
        <translation>重量与这尾鱼不相称。秤盘是否碰到了东西？</translation>
    </message>
    <message>
        <source>The weight is changing. Leave the plate empty.</source>
        <translation>重量还在变化。请让秤盘空着。</translation>
    </message>
    <message>
        <source>The weight is on the plate</source>
        <translation>砝码已放在秤盘上</translation>
    </message>
    <message>
        <source>The weight typed before this one had no photo, and was dropped.</source>
        <translation>此前输入的重量没有照片，已丢弃。</translation>
    </message>
    <message>
        <source>The weight “{text}” is no number. Type one such as 0.5 or -1.</source>
        <translation>权重“{text}”不是数字。请输入 0.5 或 -1 这样的数。</translation>
    </message>
    <message>
        <source>The weights come from the ranking, by AHP.</source>
        <translation>权重由排序经层次分析法（AHP）得出。</translation>
    </message>
    <message>
        <source>The weights were learned.</source>
        <translation>权重由数据学习得出。</translation>
    </message>
    <message>
        <source>The whole board is in sight.</source>
        <translation>已看到整块标定板。</translation>
    </message>
    <message>
        <source>The {count} largest groups are drawn.</source>
        <translation>只画出尾数最多的 {count} 组。</translation>
    </message>
    <message>
        <source>The {name} that is plugged in is another camera, or is in another socket. Plug the chosen one into its own socket, or choose again on the Set up page.</source>
        <translation>已接上的 {name} 是另一台相机，或插在另一个接口上。请把所选相机插回原接口，或在“设备”页重新选择。</translation>
    </message>
    <message>
        <source>Then dry the plate, and lay the calibration board on it, facing the camera.</source>
        <translation>然后擦干秤盘，放上标定板，图案朝向相机。</translation>
    </message>
    <message>
        <source>There are more rows than an Excel sheet holds. Export as .csv.</source>
        <translation>行数超过 Excel 工作表的上限。请导出为 .csv。</translation>
    </message>
    <message>
        <source>There are views enough. Go on to the plate, or remove some.</source>
        <translation>标定图已经够多。请进入“秤盘”一步，或删除一些。</translation>
    </message>
    <message>
        <source>There is no file or folder {path}. Check the name.</source>
        <translation>没有文件或文件夹 {path}。请检查名称。</translation>
    </message>
    <message>
        <source>There is no fish to discard here. Earlier fish can be binned on the Data page.</source>
        <translation>这里没有可作废的鱼。更早的鱼可在“数据”页移入回收站。</translation>
    </message>
    <message>
        <source>There is no fish to give that to. Lay one, or read its tag.</source>
        <translation>没有可以记录的鱼。请放一尾鱼，或读取它的标签。</translation>
    </message>
    <message>
        <source>There is no framing {name}. Choose one of: {names}.</source>
        <translation>没有 {name} 这种数据位格式。请从以下选择：{names}。</translation>
    </message>
    <message>
        <source>There is no method {names}. Choose from: {known}.</source>
        <translation>没有 {names} 这种方法。可选：{known}。</translation>
    </message>
    <message>
        <source>There is no photo in {folder}. Choose photos, or a folder of them.</source>
        <translation>{folder} 中没有照片。请选择照片，或存放照片的文件夹。</translation>
    </message>
    <message>
        <source>There is no photo or folder {path}. Check its name.</source>
        <translation>没有照片或文件夹 {path}。请检查名称。</translation>
    </message>
    <message>
        <source>There is no photo to mark yet. Capture fish on the Capture page, or import photos on Data.</source>
        <translation>还没有可标注的照片。请到“采集”页采集，或在“数据”页导入照片。</translation>
    </message>
    <message>
        <source>There is no protocol {path}. Give a TOML file, or one of {names}.</source>
        <translation>没有测量方案 {path}。请给出 TOML 文件，或以下之一：{names}。</translation>
    </message>
    <message>
        <source>There is no scale format {name}. Choose one of: {names}.</source>
        <translation>没有 {name} 这种数据格式。可选：{names}。</translation>
    </message>
    <message>
        <source>There is no score from size alone: name a filled size column to get one.</source>
        <translation>没有仅用个体大小的得分；指定一列填好的大小指标即可得到。</translation>
    </message>
    <message>
        <source>There is no unit {unit}. Choose kg, g, lb, oz or jin.</source>
        <translation>没有 {unit} 这个单位。请选择 kg、g、lb、oz 或 jin。</translation>
    </message>
    <message>
        <source>There is nothing to check yet. Capture or import some fish.</source>
        <translation>还没有可检查的数据。请先采集或导入一些鱼。</translation>
    </message>
    <message>
        <source>These are the best {count} of {fish}. Write all with --out.</source>
        <translation>以上是 {fish} 尾中最好的 {count} 尾。用 --out 可写出全部。</translation>
    </message>
    <message>
        <source>These differ only in how they are typed, and were taken for one group, {name}: {names}.</source>
        <translation>以下名称只是写法不同，已视为同一组 {name}：{names}。</translation>
    </message>
    <message>
        <source>These fish differ in {detail}: {first} and {second}. If they are one fish, fix that first.</source>
        <translation>这些鱼的{detail}不同：{first} 和 {second}。如果是同一尾鱼，请先改正。</translation>
    </message>
    <message>
        <source>These overlap so much with the other traits that their direct effects are uncertain: {traits}.</source>
        <translation>以下性状与其他性状高度共线，其直接作用不确定：{traits}。</translation>
    </message>
    <message>
        <source>These records already belong to {id}. Type the other fish&apos;s id.</source>
        <translation>这些记录本来就属于 {id}。请输入另一尾鱼的编号。</translation>
    </message>
    <message>
        <source>These views leave lengths near the edge of the picture uncertain by over {share:.0%}. Add tilted views with the board near each edge and each corner.</source>
        <translation>按这些标定图，画面边缘处长度的不确定度超过 {share:.0%}。请在各边、各角附近补拍倾斜的标定图。</translation>
    </message>
    <message>
        <source>Thickness</source>
        <translation>体厚</translation>
    </message>
    <message>
        <source>This Python has SQLite {version}, and Fishstation needs {oldest}. Install a newer Python.</source>
        <translation>此 Python 的 SQLite 版本为 {version}，而 Fishstation 需要 {oldest}。请安装更新的 Python。</translation>
    </message>
    <message>
        <source>This calibration is of the camera {other}, not of {name}. Calibrate with this camera.</source>
        <translation>此标定属于相机 {other}，而不是 {name}。请用这台相机标定。</translation>
    </message>
    <message>
        <source>This calibration is of the lens only and measures nothing. Calibrate again with the plate step.</source>
        <translation>此标定只含镜头参数，不能用于测量。请重新标定，并完成“秤盘”一步。</translation>
    </message>
    <message>
        <source>This calibration is of the lens only and measures nothing. Calibrate again, with the plate step.</source>
        <translation>此标定只含镜头参数，不能用于测量。请重新标定，并完成“秤盘”一步。</translation>
    </message>
    <message>
        <source>This camera has no calibration to check. Calibrate first.</source>
        <translation>此相机没有可检查的标定。请先标定。</translation>
    </message>
    <message>
        <source>This cannot be added: {cause}.</source>
        <translation>无法添加：{cause}。</translation>
    </message>
    <message>
        <source>This cannot be imported yet:</source>
        <translation>暂时无法导入：</translation>
    </message>
    <message>
        <source>This fish</source>
        <translation>这尾鱼</translation>
    </message>
    <message>
        <source>This fish is marked</source>
        <translation>这尾鱼已标注</translation>
    </message>
    <message>
        <source>This fish is saved already. Lift it off, or use Retake.</source>
        <translation>这尾鱼已经保存。请取走，或按“重拍”。</translation>
    </message>
    <message>
        <source>This is the first fish.</source>
        <translation>已是第一尾。</translation>
    </message>
    <message>
        <source>This is the last fish.</source>
        <translation>已是最后一尾。</translation>
    </message>
    <message>
        <source>This may be an old photo. Wait, then take another.</source>
        <translation>这可能是旧照片。请稍等，再拍一张。</translation>
    </message>
    <message>
        <source>This may be the previous fish, laid down again.</source>
        <translation>这可能是上一尾鱼又放了一次。</translation>
    </message>
    <message>
        <source>This may not be the fish that was saved. Lift everything off.</source>
        <translation>这可能不是刚保存的那尾鱼。请取走秤盘上所有东西。</translation>
    </message>
    <message>
        <source>This may not be the fish that was saved. Lift everything off. Lay a new fish down again.</source>
        <translation>这可能不是刚保存的那尾鱼。请取走秤盘上所有东西；如果是新的一尾，再重新放上。</translation>
    </message>
    <message>
        <source>This model classifies photos. {problem}</source>
        <translation>此模型用于判别照片。{problem}</translation>
    </message>
    <message>
        <source>This pedigree has too many related parents to solve. Leave out its oldest generations.</source>
        <translation>该系谱中有亲缘的亲本过多，无法求解。请去掉最早的几个世代。</translation>
    </message>
    <message>
        <source>This photo has a calibration, which is more exact than a ruler.</source>
        <translation>这张照片已有标定，比尺子更准。</translation>
    </message>
    <message>
        <source>This pose is taken. Move the board and tilt it another way.</source>
        <translation>这个姿态已拍过。请移动标定板，换个方向倾斜。</translation>
    </message>
    <message>
        <source>This shape is new. Lay one fish, flat and straight.</source>
        <translation>没见过这种形状。请只放一尾鱼，放平、摆直。</translation>
    </message>
    <message>
        <source>This study has a calibration.</source>
        <translation>本项目已有标定。</translation>
    </message>
    <message>
        <source>This study&apos;s protocol takes fish as flat, so it has no thickness ratio.</source>
        <translation>本项目的测量方案把鱼当作平面，因此没有体厚比。</translation>
    </message>
    <message>
        <source>This tag was measured today. Space saves it again, flagged. Esc drops the tag.</source>
        <translation>这个标签今天已测过。按空格键再存一次并带上提示；按 Esc 丢弃标签。</translation>
    </message>
    <message>
        <source>This weight is far from the tag&apos;s last. Read the tag again, or press Esc.</source>
        <translation>此重量与该标签上次的重量相差很大。请重读标签，或按 Esc。</translation>
    </message>
    <message>
        <source>Thousand-grain weight: {weight:.5g} g</source>
        <translation>千粒重：{weight:.5g} g</translation>
    </message>
    <message>
        <source>Through {trait}</source>
        <translation>通过 {trait}</translation>
    </message>
    <message>
        <source>Tick at least one feature.</source>
        <translation>请至少勾选一个特征。</translation>
    </message>
    <message>
        <source>Tick the columns to show. This PC remembers them.</source>
        <translation>勾选要显示的列。本机会记住您的选择。</translation>
    </message>
    <message>
        <source>Tick this only if the camera and its zoom stayed the same for all of them.</source>
        <translation>仅当这些照片的相机位置和变焦都相同时才勾选。</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>To</source>
        <translation>终点</translation>
    </message>
    <message>
        <source>To add repeats, choose Blind on the Mark page, or import a TPS file that marks photos again. ICC is the share of a trait&apos;s variation that is between fish, and not from marking: above 0.9 is good. The error is the standard deviation of one marking.</source>
        <translation>要增加重复标注，请在“标注”页选“盲标”，或导入含重复标注的 TPS 文件。ICC（组内相关系数）是性状变异中来自个体差异而非标注误差的比例，高于 0.9 为好。误差是单次标注的标准差。</translation>
    </message>
    <message>
        <source>To change landmarks, traits or heights, save a copy, edit it, and replace the protocol.</source>
        <translation>要修改特征点、性状或高度，请另存一份，编辑后再替换测量方案。</translation>
    </message>
    <message>
        <source>To settle them, edit the fish until both agree, or merge with --keep this or --keep other.</source>
        <translation>要解决冲突，请把两边的记录改成一致，或合并时加上 --keep this 或 --keep other。</translation>
    </message>
    <message>
        <source>Tolerance</source>
        <translation>容差</translation>
    </message>
    <message>
        <source>Tolerance…</source>
        <translation>容差…</translation>
    </message>
    <message>
        <source>Tones</source>
        <translation>提示音</translation>
    </message>
    <message>
        <source>Too few usable views of the board: {count}. At least {least} are needed and 15 are better. Take more, with the whole board in sight, tilted a different way in each.</source>
        <translation>可用的标定图太少，只有 {count} 张。至少需要 {least} 张，15 张更好。请再拍一些，每张都露出整块标定板，倾斜方向各不相同。</translation>
    </message>
    <message>
        <source>Too small to score, with under {least} usable fish, and left out: {groups}.</source>
        <translation>以下各组可用的鱼不足 {least} 尾，无法评估，未计入：{groups}。</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>总计</translation>
    </message>
    <message>
        <source>Total {kg:.2f} kg. Fish with a flag: {count}.</source>
        <translation>共 {kg:.2f} kg。带提示的鱼：{count} 尾。</translation>
    </message>
    <message>
        <source>Total: {seeds}</source>
        <translation>合计：{seeds} 粒</translation>
    </message>
    <message>
        <source>Trained on {rows} rows of {first} to {last}; tested on {tested} rows of {year}.</source>
        <translation>用 {first} 至 {last} 年的 {rows} 行训练，用 {year} 年的 {tested} 行测试。</translation>
    </message>
    <message>
        <source>Training</source>
        <translation>正在训练</translation>
    </message>
    <message>
        <source>Training images a class</source>
        <translation>每类训练图像数</translation>
    </message>
    <message>
        <source>Training on {train:g} of the {count} images of {name} leaves none to test. Train on fewer.</source>
        <translation>{name} 共 {count} 张图像，用 {train:g} 张训练就没有可测试的了。请减少训练量。</translation>
    </message>
    <message>
        <source>Trait</source>
        <translation>性状</translation>
    </message>
    <message>
        <source>Traits</source>
        <translation>性状</translation>
    </message>
    <message>
        <source>Traits by group</source>
        <translation>各组性状</translation>
    </message>
    <message>
        <source>True class</source>
        <translation>实际类别</translation>
    </message>
    <message>
        <source>True group</source>
        <translation>实际组别</translation>
    </message>
    <message>
        <source>Truss network</source>
        <translation>框架测量</translation>
    </message>
    <message>
        <source>Try the demo</source>
        <translation>试用演示</translation>
    </message>
    <message>
        <source>Two fish</source>
        <translation>两尾鱼</translation>
    </message>
    <message>
        <source>Two tags</source>
        <translation>两个标签</translation>
    </message>
    <message>
        <source>Two tags: {first}, then {second}. Read this fish&apos;s tag again, or press Esc to drop both.</source>
        <translation>读到两个标签：先是 {first}，后是 {second}。请重新读取这尾鱼的标签，或按 Esc 两个都丢弃。</translation>
    </message>
    <message>
        <source>Type a known weight, or what the scale&apos;s display shows, with its unit.</source>
        <translation>请输入已知重量或秤上显示的数值，并带上单位。</translation>
    </message>
    <message>
        <source>Type a length above 0 and up to {limit} mm, such as 100 or 10 cm.</source>
        <translation>请输入大于 0、不超过 {limit} mm 的长度，如 100 或 10 cm。</translation>
    </message>
    <message>
        <source>Type a name of up to 60 letters, digits, spaces, dots, - and _.</source>
        <translation>名称最多 60 个字符，可用文字、数字、空格、点、- 和 _。</translation>
    </message>
    <message>
        <source>Type a name that no column has yet.</source>
        <translation>请输入一个尚未使用的列名。</translation>
    </message>
    <message>
        <source>Type a new name, a colon and its values, such as deformity: spine, jaw</source>
        <translation>请输入新名称、冒号和各取值，例如 畸形：脊柱，颌</translation>
    </message>
    <message>
        <source>Type a number as the limit on {column}.</source>
        <translation>请为 {column} 的限值输入数字。</translation>
    </message>
    <message>
        <source>Type the weight with its unit, such as 500 g or 1.102 lb.</source>
        <translation>请输入带单位的重量，例如 500 g 或 1.102 lb。</translation>
    </message>
    <message>
        <source>Type your name beside “Who is marking” first.</source>
        <translation>请先在“标注人”旁输入姓名。</translation>
    </message>
    <message>
        <source>Uncover the stickers, or calibrate again. Until then, fish get no millimetres.</source>
        <translation>请露出定位贴纸，或重新标定。在此之前，鱼没有毫米值。</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Undo: take it back from the {count} fish</source>
        <translation>撤销：不再用于这 {count} 尾鱼</translation>
    </message>
    <message>
        <source>Undone: {step}.</source>
        <translation>已撤销：{step}。</translation>
    </message>
    <message>
        <source>Unit</source>
        <translation>单位</translation>
    </message>
    <message>
        <source>Unit or order</source>
        <translation>单位或顺序</translation>
    </message>
    <message>
        <source>Units were taken from the file&apos;s titles and remarks: {names}.</source>
        <translation>单位取自文件的标题和说明：{names}。</translation>
    </message>
    <message>
        <source>Unknown parents, with no record of their own: {count} ({ids}). They count as unrelated founders.</source>
        <translation>没有自身记录的未知亲本：{count} 尾（{ids}），按无亲缘的基础群个体处理。</translation>
    </message>
    <message>
        <source>Unlike any image that the model knows, and so without a confidence: {names}.</source>
        <translation>与模型见过的图像都不像，未给出置信度：{names}。</translation>
    </message>
    <message>
        <source>Unmeasured sibs too</source>
        <translation>包括未测量的同胞</translation>
    </message>
    <message>
        <source>Unreadable bytes (noise) from the scale. Check the baud rate, the format and the cable.</source>
        <translation>秤发来的数据是乱码。请检查波特率、数据格式和连接线。</translation>
    </message>
    <message>
        <source>Until a check passes, new fish get no millimetres.</source>
        <translation>校验通过之前，新采集的鱼没有毫米值。</translation>
    </message>
    <message>
        <source>Up</source>
        <translation>纵轴</translation>
    </message>
    <message>
        <source>Usable classes in {path}: {count}. It needs a folder of images for each of 2 to {limit} classes.</source>
        <translation>{path} 中可用的类别有 {count} 个。需要 2 至 {limit} 个类别，每类一个图像文件夹。</translation>
    </message>
    <message>
        <source>Usable: the fit leaves about {doubt:.2f} mm of doubt in {length} mm on the plate.</source>
        <translation>可用：秤盘上每 {length} mm 的拟合不确定度约为 {doubt:.2f} mm。</translation>
    </message>
    <message>
        <source>Use</source>
        <translation>使用</translation>
    </message>
    <message>
        <source>Use a built-in protocol</source>
        <translation>使用内置测量方案</translation>
    </message>
    <message>
        <source>Use a built-in protocol…</source>
        <translation>使用内置测量方案…</translation>
    </message>
    <message>
        <source>Use a photo file instead…</source>
        <translation>改用照片文件…</translation>
    </message>
    <message>
        <source>Use at the rig</source>
        <translation>用于测量台</translation>
    </message>
    <message>
        <source>Use it for the {count} fish captured without one</source>
        <translation>用于未标定时采集的 {count} 尾鱼</translation>
    </message>
    <message>
        <source>Use photo files instead…</source>
        <translation>改用照片文件…</translation>
    </message>
    <message>
        <source>Use the calipers&apos; ratio</source>
        <translation>采用卡尺测得的比值</translation>
    </message>
    <message>
        <source>Use the study</source>
        <translation>使用本项目</translation>
    </message>
    <message>
        <source>Used and left out</source>
        <translation>数据取舍</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>Variate</source>
        <translation>变量</translation>
    </message>
    <message>
        <source>Varied</source>
        <translation>变动参数</translation>
    </message>
    <message>
        <source>View</source>
        <translation>标定图</translation>
    </message>
    <message>
        <source>View the protocol</source>
        <translation>查看测量方案</translation>
    </message>
    <message>
        <source>View {number}</source>
        <translation>第 {number} 张</translation>
    </message>
    <message>
        <source>Views: {count}. Picture covered: {share:.0%}.</source>
        <translation>标定图：{count} 张。已覆盖画面：{share:.0%}。</translation>
    </message>
    <message>
        <source>W = {a:.4g} L^{b:.3f} in g and cm, from {fish} fish; the 95% interval of b is {low:.2f} to {high:.2f}.</source>
        <translation>W = {a:.4g} L^{b:.3f}（单位 g 和 cm），由 {fish} 尾鱼拟合；b 的 95% 置信区间为 {low:.2f} 至 {high:.2f}。</translation>
    </message>
    <message>
        <source>Wait for tag</source>
        <translation>等待标签</translation>
    </message>
    <message>
        <source>Waiting for a new picture of the board.</source>
        <translation>正在等待标定板的新画面。</translation>
    </message>
    <message>
        <source>Waiting for a picture…</source>
        <translation>正在等待画面…</translation>
    </message>
    <message>
        <source>Waiting for a steady weight…</source>
        <translation>正在等待重量稳定…</translation>
    </message>
    <message>
        <source>Waiting for a still picture.</source>
        <translation>正在等待画面静止。</translation>
    </message>
    <message>
        <source>Watch a folder…</source>
        <translation>监视文件夹…</translation>
    </message>
    <message>
        <source>Watching. Take a photo to test it.</source>
        <translation>正在监视。请拍一张照片试试。</translation>
    </message>
    <message>
        <source>Weighing</source>
        <translation>称重批次</translation>
    </message>
    <message>
        <source>Weight %</source>
        <translation>权重（%）</translation>
    </message>
    <message>
        <source>Weight only</source>
        <translation>只称重</translation>
    </message>
    <message>
        <source>Weight, by AHP</source>
        <translation>权重（层次分析法）</translation>
    </message>
    <message>
        <source>Weight, learned</source>
        <translation>权重（学习所得）</translation>
    </message>
    <message>
        <source>What the load weighs, such as 500 g</source>
        <translation>物体的重量，例如 500 g</translation>
    </message>
    <message>
        <source>What to look at</source>
        <translation>需要查看的内容</translation>
    </message>
    <message>
        <source>What will you measure?</source>
        <translation>要测量什么？</translation>
    </message>
    <message>
        <source>Where it is</source>
        <translation>位置说明</translation>
    </message>
    <message>
        <source>Where the groups lie furthest apart, with 95% intervals</source>
        <translation>各组差异最大的性状及 95% 区间</translation>
    </message>
    <message>
        <source>Which fish</source>
        <translation>所属的鱼</translation>
    </message>
    <message>
        <source>White balance</source>
        <translation>白平衡</translation>
    </message>
    <message>
        <source>Who is marking</source>
        <translation>标注人</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Wipe plate</source>
        <translation>请擦盘</translation>
    </message>
    <message>
        <source>Wireframe</source>
        <translation>线框图</translation>
    </message>
    <message>
        <source>With each fragment as a part of a seed, by its area: {weight:.5g} g</source>
        <translation>碎粒按面积折算后：{weight:.5g} g</translation>
    </message>
    <message>
        <source>With or without flags</source>
        <translation>不限提示</translation>
    </message>
    <message>
        <source>With so few units, only a large difference could have been shown.</source>
        <translation>单元这么少，只有很大的差异才能显示出来。</translation>
    </message>
    <message>
        <source>With {name}, there are over {limit} levels to adjust for. Adjust for fewer.</source>
        <translation>加上 {name} 后，要校正的水平超过 {limit} 个。请减少校正因素。</translation>
    </message>
    <message>
        <source>Without a group</source>
        <translation>未分组</translation>
    </message>
    <message>
        <source>Words</source>
        <translation>选项</translation>
    </message>
    <message>
        <source>Writing {path} would replace a file in use here. Choose another name.</source>
        <translation>写入 {path} 会覆盖正在使用的文件。请换个名称。</translation>
    </message>
    <message>
        <source>Wrong board size: {count} of the photos, such as {name}, show {seen[0]} x {seen[1]} inner corners, not {wanted[0]} x {wanted[1]}. Count the corners where four squares meet, not the squares.</source>
        <translation>标定板规格不对：有 {count} 张照片（如 {name}）的内角点是 {seen[0]} x {seen[1]}，而不是 {wanted[0]} x {wanted[1]}。要数四个方格相交的点，不是数方格。</translation>
    </message>
    <message>
        <source>Wrong fish?</source>
        <translation>鱼不对？</translation>
    </message>
    <message>
        <source>Wrote {count} fish to {path}.</source>
        <translation>已把 {count} 尾鱼写入 {path}。</translation>
    </message>
    <message>
        <source>Wrote {count} measurements to {path}.</source>
        <translation>已把 {count} 条测量记录写入 {path}。</translation>
    </message>
    <message>
        <source>Wrote {path}</source>
        <translation>已写入 {path}</translation>
    </message>
    <message>
        <source>Wrote {path}. Print it on {paper} at 100%, fix it to a flat, rigid sheet and measure its squares.</source>
        <translation>已写入 {path}。请用 {paper} 纸按 100% 比例打印，贴在平整的硬板上，并实测方格边长。</translation>
    </message>
    <message>
        <source>Wrote {path}: {count} views, RMS error {error:.3f} px.</source>
        <translation>已写入 {path}：{count} 张标定图，均方根误差 {error:.3f} 像素。</translation>
    </message>
    <message>
        <source>Wrote {path}: {size[0]} x {size[1]} pixels.</source>
        <translation>已写入 {path}：{size[0]} x {size[1]} 像素。</translation>
    </message>
    <message>
        <source>Year</source>
        <translation>年</translation>
    </message>
    <message>
        <source>You have no unfinished sample. Start a new one.</source>
        <translation>你没有未完成的样本。请重新抽样。</translation>
    </message>
    <message>
        <source>Zero</source>
        <translation>置零</translation>
    </message>
    <message>
        <source>Zero (F2)</source>
        <translation>置零（F2）</translation>
    </message>
    <message>
        <source>Zero it</source>
        <translation>请置零</translation>
    </message>
    <message>
        <source>Zero the empty plate, then lay the test weight on it, alone.</source>
        <translation>先把空秤盘置零，再单独放上砝码。</translation>
    </message>
    <message>
        <source>Zoom to fish</source>
        <translation>放大到鱼</translation>
    </message>
    <message>
        <source>a code for a category</source>
        <translation>类别代码</translation>
    </message>
    <message>
        <source>a coordinate is too large</source>
        <translation>有坐标值过大</translation>
    </message>
    <message>
        <source>a date</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>a header row is missing</source>
        <translation>缺少一行表头</translation>
    </message>
    <message>
        <source>a line has over {limit} dots</source>
        <translation>有一行的点号超过 {limit} 个</translation>
    </message>
    <message>
        <source>a line must be an id, then x and y in turn</source>
        <translation>每行应先是编号，再依次是 x 和 y</translation>
    </message>
    <message>
        <source>a mass, tested by itself</source>
        <translation>质量，单独检验</translation>
    </message>
    <message>
        <source>a ratio with mass measures size, not shape</source>
        <translation>含体质量的比值反映的是大小，不是体形</translation>
    </message>
    <message>
        <source>a record must begin with LM=</source>
        <translation>记录必须以 LM= 开头</translation>
    </message>
    <message>
        <source>a size among ratios, tested by itself</source>
        <translation>比值之中的大小指标，单独检验</translation>
    </message>
    <message>
        <source>about the photo or the place, not the fish</source>
        <translation>是照片或地点的信息，与鱼无关</translation>
    </message>
    <message>
        <source>absent</source>
        <translation>缺失</translation>
    </message>
    <message>
        <source>accept suggestions</source>
        <translation>采纳建议点</translation>
    </message>
    <message>
        <source>accepted</source>
        <translation>已采纳</translation>
    </message>
    <message>
        <source>accepted points</source>
        <translation>未复核</translation>
    </message>
    <message>
        <source>across the body</source>
        <translation>垂直于体轴</translation>
    </message>
    <message>
        <source>added {time}; {size[0]} x {size[1]} pixels; {views} views with an RMS error of {error:.3f} px; camera {distance:.1f} mm from the plate and {tilt:.1f}° off square</source>
        <translation>添加于 {time}；{size[0]} x {size[1]} 像素；{views} 张标定图，均方根误差 {error:.3f} 像素；相机距秤盘 {distance:.1f} mm，偏离垂直 {tilt:.1f}°</translation>
    </message>
    <message>
        <source>after the test year</source>
        <translation>晚于测试年份</translation>
    </message>
    <message>
        <source>age</source>
        <translation>日龄</translation>
    </message>
    <message>
        <source>alive</source>
        <translation>存活</translation>
    </message>
    <message>
        <source>along the body</source>
        <translation>沿体轴</translation>
    </message>
    <message>
        <source>along, across, order and above need an axis of two different landmarks</source>
        <translation>along、across、order 和 above 需要由两个不同特征点构成的 axis</translation>
    </message>
    <message>
        <source>an id or a running number</source>
        <translation>编号或序号</translation>
    </message>
    <message>
        <source>anal base rear</source>
        <translation>臀鳍基末端</translation>
    </message>
    <message>
        <source>anal front</source>
        <translation>臀鳍起点</translation>
    </message>
    <message>
        <source>anal front to pelvic front</source>
        <translation>臀鳍起点至腹鳍起点</translation>
    </message>
    <message>
        <source>and</source>
        <translation>和</translation>
    </message>
    <message>
        <source>another position or time</source>
        <translation>另一种位置或时间</translation>
    </message>
    <message>
        <source>any number</source>
        <translation>不限</translation>
    </message>
    <message>
        <source>area inside the body outline, without fins; empty while the outline is in doubt</source>
        <translation>鱼体轮廓内的面积，不含鳍；轮廓存疑时为空</translation>
    </message>
    <message>
        <source>area, condition and growth are not shape</source>
        <translation>面积、肥满度和生长不属于体形</translation>
    </message>
    <message>
        <source>as the dates show</source>
        <translation>按日期本身判断</translation>
    </message>
    <message>
        <source>audit</source>
        <translation>抽查</translation>
    </message>
    <message>
        <source>audit: click every point; the suggestions are hidden</source>
        <translation>抽查：请点出每个点；建议点已隐藏</translation>
    </message>
    <message>
        <source>b, 95% from</source>
        <translation>b 的 95% 下限</translation>
    </message>
    <message>
        <source>b, 95% to</source>
        <translation>b 的 95% 上限</translation>
    </message>
    <message>
        <source>back at the greatest depth, without fins</source>
        <translation>鱼体最高处的背缘，不含鳍</translation>
    </message>
    <message>
        <source>belly at the greatest depth, without fins</source>
        <translation>鱼体最高处的腹缘，不含鳍</translation>
    </message>
    <message>
        <source>bent</source>
        <translation>弯曲</translation>
    </message>
    <message>
        <source>blurred</source>
        <translation>模糊</translation>
    </message>
    <message>
        <source>body bottom</source>
        <translation>体高下端</translation>
    </message>
    <message>
        <source>body depth</source>
        <translation>体高</translation>
    </message>
    <message>
        <source>body length</source>
        <translation>体长</translation>
    </message>
    <message>
        <source>body length gained a day since the last earlier day on which it was measured</source>
        <translation>自上一个测量日以来的体长日增长量</translation>
    </message>
    <message>
        <source>body top</source>
        <translation>体高上端</translation>
    </message>
    <message>
        <source>body_length needs {name} to be an exported length</source>
        <translation>body_length 要求 {name} 是会导出的长度性状</translation>
    </message>
    <message>
        <source>bottom of the tail stalk at its narrowest</source>
        <translation>尾柄最窄处的下缘</translation>
    </message>
    <message>
        <source>breeding value</source>
        <translation>育种值</translation>
    </message>
    <message>
        <source>calendar days since that weighing</source>
        <translation>距那次称重的天数</translation>
    </message>
    <message>
        <source>calibration {number}</source>
        <translation>标定 {number}</translation>
    </message>
    <message>
        <source>call point {number} absent</source>
        <translation>第 {number} 点记为缺失</translation>
    </message>
    <message>
        <source>camera moved</source>
        <translation>相机移位</translation>
    </message>
    <message>
        <source>cannot be read</source>
        <translation>无法读取</translation>
    </message>
    <message>
        <source>caudal bottom</source>
        <translation>尾鳍腹侧起点</translation>
    </message>
    <message>
        <source>caudal bottom to anal front</source>
        <translation>尾鳍腹侧起点至臀鳍起点</translation>
    </message>
    <message>
        <source>caudal top</source>
        <translation>尾鳍背侧起点</translation>
    </message>
    <message>
        <source>caudal top to anal front</source>
        <translation>尾鳍背侧起点至臀鳍起点</translation>
    </message>
    <message>
        <source>caudal top to caudal bottom</source>
        <translation>尾鳍背侧起点至腹侧起点</translation>
    </message>
    <message>
        <source>caudal top to tail base</source>
        <translation>尾鳍背侧起点至尾鳍基部</translation>
    </message>
    <message>
        <source>centroid size</source>
        <translation>质心大小</translation>
    </message>
    <message>
        <source>checks overruled</source>
        <translation>强制保存</translation>
    </message>
    <message>
        <source>clear point {number}</source>
        <translation>清除第 {number} 点</translation>
    </message>
    <message>
        <source>clock set back</source>
        <translation>时钟回拨</translation>
    </message>
    <message>
        <source>confirm {id}</source>
        <translation>确认 {id}</translation>
    </message>
    <message>
        <source>connecting</source>
        <translation>连接中</translation>
    </message>
    <message>
        <source>coordinates stand outside any LM= or POINTS=</source>
        <translation>有坐标不属于任何 LM= 或 POINTS=</translation>
    </message>
    <message>
        <source>correct the outline</source>
        <translation>修正轮廓</translation>
    </message>
    <message>
        <source>culled</source>
        <translation>已淘汰</translation>
    </message>
    <message>
        <source>day</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>day of marking</source>
        <translation>标注日期</translation>
    </message>
    <message>
        <source>day of {count} fish set to {day}</source>
        <translation>{count} 尾鱼的日期设为 {day}</translation>
    </message>
    <message>
        <source>day, month, year</source>
        <translation>日、月、年</translation>
    </message>
    <message>
        <source>dead</source>
        <translation>死亡</translation>
    </message>
    <message>
        <source>deepest point of the tail fin&apos;s notch</source>
        <translation>尾鳍分叉的最凹处</translation>
    </message>
    <message>
        <source>definition</source>
        <translation>定义</translation>
    </message>
    <message>
        <source>derived from other measurements</source>
        <translation>由其他测量值算出</translation>
    </message>
    <message>
        <source>disconnected</source>
        <translation>已断开</translation>
    </message>
    <message>
        <source>distance between {points}, across the axis ({axis})</source>
        <translation>{points} 之间垂直于体轴（{axis}）的距离</translation>
    </message>
    <message>
        <source>distance between {points}, along the axis ({axis})</source>
        <translation>{points} 之间沿体轴（{axis}）的距离</translation>
    </message>
    <message>
        <source>division {mass:.4g} g</source>
        <translation>分度值 {mass:.4g} g</translation>
    </message>
    <message>
        <source>dorsal front</source>
        <translation>背鳍起点</translation>
    </message>
    <message>
        <source>dorsal front to anal front</source>
        <translation>背鳍起点至臀鳍起点</translation>
    </message>
    <message>
        <source>dorsal front to dorsal rear</source>
        <translation>背鳍起点至背鳍基末端</translation>
    </message>
    <message>
        <source>dorsal front to pelvic front</source>
        <translation>背鳍起点至腹鳍起点</translation>
    </message>
    <message>
        <source>dorsal front to throat</source>
        <translation>背鳍起点至喉部</translation>
    </message>
    <message>
        <source>dorsal rear</source>
        <translation>背鳍基末端</translation>
    </message>
    <message>
        <source>dorsal rear to anal front</source>
        <translation>背鳍基末端至臀鳍起点</translation>
    </message>
    <message>
        <source>dorsal rear to caudal bottom</source>
        <translation>背鳍基末端至尾鳍腹侧起点</translation>
    </message>
    <message>
        <source>dorsal rear to caudal top</source>
        <translation>背鳍基末端至尾鳍背侧起点</translation>
    </message>
    <message>
        <source>dorsal rear to pelvic front</source>
        <translation>背鳍基末端至腹鳍起点</translation>
    </message>
    <message>
        <source>doubtful</source>
        <translation>存疑</translation>
    </message>
    <message>
        <source>earlier marks are hidden, and stay as they are</source>
        <translation>原有标注已隐藏，不会改动</translation>
    </message>
    <message>
        <source>empty</source>
        <translation>为空</translation>
    </message>
    <message>
        <source>empty in {count} of {total} rows</source>
        <translation>{total} 行中有 {count} 行为空</translation>
    </message>
    <message>
        <source>entered</source>
        <translation>入选</translation>
    </message>
    <message>
        <source>eye diameter</source>
        <translation>眼径</translation>
    </message>
    <message>
        <source>eye front</source>
        <translation>眼前缘</translation>
    </message>
    <message>
        <source>eye rear</source>
        <translation>眼后缘</translation>
    </message>
    <message>
        <source>family {family}</source>
        <translation>家系 {family}</translation>
    </message>
    <message>
        <source>faults of the photo; bent if the body is curved; out_of_order if the points break the anatomical order</source>
        <translation>照片的问题；bent 表示鱼体弯曲；out_of_order 表示各点不符合解剖顺序</translation>
    </message>
    <message>
        <source>female</source>
        <translation>雌</translation>
    </message>
    <message>
        <source>fin bottom</source>
        <translation>全高下端</translation>
    </message>
    <message>
        <source>fin top</source>
        <translation>全高上端</translation>
    </message>
    <message>
        <source>fish</source>
        <translation>尾</translation>
    </message>
    <message>
        <source>follows the catch or the effort too closely</source>
        <translation>与渔获量或捕捞努力量的相关性过高</translation>
    </message>
    <message>
        <source>follows the photo&apos;s scale, so is probably in pixels</source>
        <translation>随照片比例尺变化，单位可能是像素</translation>
    </message>
    <message>
        <source>fork length</source>
        <translation>叉长</translation>
    </message>
    <message>
        <source>format {name}</source>
        <translation>格式 {name}</translation>
    </message>
    <message>
        <source>front of the upper jaw</source>
        <translation>上颌最前端</translation>
    </message>
    <message>
        <source>front rim of the eye</source>
        <translation>眼睛的前缘</translation>
    </message>
    <message>
        <source>geometric mean of the traits</source>
        <translation>各性状的几何平均数</translation>
    </message>
    <message>
        <source>gill cover rear</source>
        <translation>鳃盖后缘</translation>
    </message>
    <message>
        <source>glare</source>
        <translation>反光</translation>
    </message>
    <message>
        <source>group {name} is too small to score</source>
        <translation>{name} 组太小，无法评估</translation>
    </message>
    <message>
        <source>half-width of the trait&apos;s 95% interval, in % of body length, where points were accepted unreviewed</source>
        <translation>未经复核即采纳的点，其性状 95% 区间的半宽，以体长的百分比表示</translation>
    </message>
    <message>
        <source>head</source>
        <translation>鱼头</translation>
    </message>
    <message>
        <source>head curvature</source>
        <translation>头部曲率</translation>
    </message>
    <message>
        <source>head length</source>
        <translation>头长</translation>
    </message>
    <message>
        <source>head radius</source>
        <translation>头部曲率半径</translation>
    </message>
    <message>
        <source>head top eye</source>
        <translation>眼上方头顶</translation>
    </message>
    <message>
        <source>head top gill</source>
        <translation>鳃盖上方头顶</translation>
    </message>
    <message>
        <source>high</source>
        <translation>高</translation>
    </message>
    <message>
        <source>highest</source>
        <translation>最高</translation>
    </message>
    <message>
        <source>highest point, with fins</source>
        <translation>最高点，含鳍</translation>
    </message>
    <message>
        <source>in a straight line</source>
        <translation>直线距离</translation>
    </message>
    <message>
        <source>in the bin</source>
        <translation>在回收站</translation>
    </message>
    <message>
        <source>is…</source>
        <translation>等于…</translation>
    </message>
    <message>
        <source>it has more or fewer cells than the first line</source>
        <translation>单元格数与第一行不同</translation>
    </message>
    <message>
        <source>it has no keypoints</source>
        <translation>其中没有关键点</translation>
    </message>
    <message>
        <source>it has too few different fish</source>
        <translation>不同的鱼太少</translation>
    </message>
    <message>
        <source>it is cut short, or is several files joined</source>
        <translation>文件不完整，或由多个文件拼接而成</translation>
    </message>
    <message>
        <source>it is no matrix of x and y</source>
        <translation>它不是 x 和 y 的矩阵</translation>
    </message>
    <message>
        <source>it is over {size} kB</source>
        <translation>超过 {size} kB</translation>
    </message>
    <message>
        <source>its groups do not fit their names</source>
        <translation>组别与组名不匹配</translation>
    </message>
    <message>
        <source>its labels do not fit its classes</source>
        <translation>类别标签与类别不匹配</translation>
    </message>
    <message>
        <source>its landmarks enclose none of the body</source>
        <translation>其特征点没有围住任何鱼体</translation>
    </message>
    <message>
        <source>its latest measurement</source>
        <translation>最近一次测量</translation>
    </message>
    <message>
        <source>its pictures do not fit its method and groups</source>
        <translation>图像与方法、组别不匹配</translation>
    </message>
    <message>
        <source>its pixels do not fit its labels and size</source>
        <translation>像素与类别标签、尺寸不匹配</translation>
    </message>
    <message>
        <source>its ranks, sizes or coordinates do not fit its values</source>
        <translation>排序、大小或坐标与数值不匹配</translation>
    </message>
    <message>
        <source>its values do not fit its groups and columns</source>
        <translation>数值与组别、列不匹配</translation>
    </message>
    <message>
        <source>jin (500 g)</source>
        <translation>斤（500 g）</translation>
    </message>
    <message>
        <source>landmark {number}, at {height:g} of the fish&apos;s thickness above the plate</source>
        <translation>第 {number} 个特征点，高出秤盘的距离为鱼体厚度的 {height:g} 倍</translation>
    </message>
    <message>
        <source>landmark {number}; its height is estimated from its place on the body</source>
        <translation>第 {number} 个特征点；其高度按它在鱼体上的位置估计</translation>
    </message>
    <message>
        <source>level_with of {name} needs rule = &quot;outline&quot;</source>
        <translation>{name} 的 level_with 需要 rule = &quot;outline&quot;</translation>
    </message>
    <message>
        <source>line {line}</source>
        <translation>第 {line} 行</translation>
    </message>
    <message>
        <source>line {line} ({text})</source>
        <translation>第 {line} 行（{text}）</translation>
    </message>
    <message>
        <source>low</source>
        <translation>低</translation>
    </message>
    <message>
        <source>lowest</source>
        <translation>最低</translation>
    </message>
    <message>
        <source>lowest point, with fins</source>
        <translation>最低点，含鳍</translation>
    </message>
    <message>
        <source>male</source>
        <translation>雄</translation>
    </message>
    <message>
        <source>marked by {name}</source>
        <translation>标注人：{name}</translation>
    </message>
    <message>
        <source>mass / (0.433 x body length x body depth), or else half the depth; used for calibrated photos only</source>
        <translation>体质量 /（0.433 x 体长 x 体高），否则取体高的一半；仅用于已标定的照片</translation>
    </message>
    <message>
        <source>mass gained a day since that weighing</source>
        <translation>自那次称重以来的日增重</translation>
    </message>
    <message>
        <source>maybe a repeat</source>
        <translation>可能重复</translation>
    </message>
    <message>
        <source>midline, where the tail fin&apos;s rays begin</source>
        <translation>体侧中线上尾鳍鳍条起始处</translation>
    </message>
    <message>
        <source>mm per pixel</source>
        <translation>mm/像素</translation>
    </message>
    <message>
        <source>month, day, year</source>
        <translation>月、日、年</translation>
    </message>
    <message>
        <source>mostly empty</source>
        <translation>大部分为空</translation>
    </message>
    <message>
        <source>moved</source>
        <translation>已调整</translation>
    </message>
    <message>
        <source>name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>named like a fishing record</source>
        <translation>名称像是捕捞记录</translation>
    </message>
    <message>
        <source>nape</source>
        <translation>项部</translation>
    </message>
    <message>
        <source>nape to dorsal front</source>
        <translation>项部至背鳍起点</translation>
    </message>
    <message>
        <source>nape to pelvic front</source>
        <translation>项部至腹鳍起点</translation>
    </message>
    <message>
        <source>nape to throat</source>
        <translation>项部至喉部</translation>
    </message>
    <message>
        <source>near-copies</source>
        <translation>近似重复的行</translation>
    </message>
    <message>
        <source>no group in {column}</source>
        <translation>{column} 中没有组别</translation>
    </message>
    <message>
        <source>no limit</source>
        <translation>不限</translation>
    </message>
    <message>
        <source>no longer in the stock</source>
        <translation>已不在存栏中</translation>
    </message>
    <message>
        <source>no measurements</source>
        <translation>没有测量值</translation>
    </message>
    <message>
        <source>no photo</source>
        <translation>无照片</translation>
    </message>
    <message>
        <source>no row can be used. Check the columns, and write numbers plainly, as -7.5.</source>
        <translation>没有可用的行。请检查各列，数字写成 -7.5 这样的普通形式。</translation>
    </message>
    <message>
        <source>no row has a year and month. Write 2015 and 3, or a date as 2015-03-31.</source>
        <translation>没有任何一行带年份和月份。请写 2015 和 3，或写日期 2015-03-31。</translation>
    </message>
    <message>
        <source>no row of {year} can be tested. Choose another --test-year, or other --factors.</source>
        <translation>{year} 年没有可测试的行。请另选 --test-year 或 --factors。</translation>
    </message>
    <message>
        <source>no scale</source>
        <translation>无比例尺</translation>
    </message>
    <message>
        <source>no signal</source>
        <translation>无信号</translation>
    </message>
    <message>
        <source>no value for {columns}</source>
        <translation>缺少 {columns} 的值</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>none, jaw, spine</source>
        <translation>无，颌，脊柱</translation>
    </message>
    <message>
        <source>not a coordinate</source>
        <translation>不是坐标</translation>
    </message>
    <message>
        <source>not a length</source>
        <translation>不是长度</translation>
    </message>
    <message>
        <source>not a ratio</source>
        <translation>不是比值</translation>
    </message>
    <message>
        <source>not chosen stepwise</source>
        <translation>逐步回归未选入</translation>
    </message>
    <message>
        <source>not in the bin</source>
        <translation>不在回收站</translation>
    </message>
    <message>
        <source>not marked</source>
        <translation>未标注</translation>
    </message>
    <message>
        <source>not seen</source>
        <translation>未见到</translation>
    </message>
    <message>
        <source>not set up</source>
        <translation>未设置</translation>
    </message>
    <message>
        <source>nothing</source>
        <translation>无</translation>
    </message>
    <message>
        <source>odd weight</source>
        <translation>重量异常</translation>
    </message>
    <message>
        <source>of all</source>
        <translation>全部鱼中</translation>
    </message>
    <message>
        <source>one F test pooled over the traits, as there are too few units for a MANOVA</source>
        <translation>各性状合并的 F 检验（单元太少，不能作多元方差分析）</translation>
    </message>
    <message>
        <source>other camera</source>
        <translation>相机不符</translation>
    </message>
    <message>
        <source>other resolution</source>
        <translation>分辨率不同</translation>
    </message>
    <message>
        <source>out of order</source>
        <translation>点序错误</translation>
    </message>
    <message>
        <source>over {limit} points are announced or follow</source>
        <translation>声明的或实际的点数超过 {limit}</translation>
    </message>
    <message>
        <source>p, corrected</source>
        <translation>校正后 p</translation>
    </message>
    <message>
        <source>peduncle bottom</source>
        <translation>尾柄下缘</translation>
    </message>
    <message>
        <source>peduncle depth</source>
        <translation>尾柄高</translation>
    </message>
    <message>
        <source>peduncle length</source>
        <translation>尾柄长</translation>
    </message>
    <message>
        <source>peduncle top</source>
        <translation>尾柄上缘</translation>
    </message>
    <message>
        <source>pelvic front</source>
        <translation>腹鳍起点</translation>
    </message>
    <message>
        <source>pelvic front to throat</source>
        <translation>腹鳍起点至喉部</translation>
    </message>
    <message>
        <source>permutation MANOVA, as there are too many traits for Pillai&apos;s trace</source>
        <translation>置换多元方差分析（性状太多，不能用 Pillai 迹）</translation>
    </message>
    <message>
        <source>place point {number}</source>
        <translation>标出第 {number} 点</translation>
    </message>
    <message>
        <source>placed</source>
        <translation>已标</translation>
    </message>
    <message>
        <source>protocol replaced by {name}</source>
        <translation>测量方案替换为 {name}</translation>
    </message>
    <message>
        <source>radius of the circle through {points}</source>
        <translation>过 {points} 的圆的半径</translation>
    </message>
    <message>
        <source>ratio {name} is not one trait over another, such as TL/BL</source>
        <translation>比值 {name} 不是两个性状相除的形式（如 TL/BL）</translation>
    </message>
    <message>
        <source>ready</source>
        <translation>就绪</translation>
    </message>
    <message>
        <source>rear edge of the gill cover</source>
        <translation>鳃盖的后缘</translation>
    </message>
    <message>
        <source>rear end of the anal fin&apos;s base</source>
        <translation>臀鳍基部的后端</translation>
    </message>
    <message>
        <source>rear end of the dorsal fin&apos;s base</source>
        <translation>背鳍基部的后端</translation>
    </message>
    <message>
        <source>rear rim of the eye</source>
        <translation>眼睛的后缘</translation>
    </message>
    <message>
        <source>records joined as fish {id}</source>
        <translation>记录归入鱼 {id}</translation>
    </message>
    <message>
        <source>records separated from their fish</source>
        <translation>记录从原来的鱼中拆出</translation>
    </message>
    <message>
        <source>removed</source>
        <translation>剔除</translation>
    </message>
    <message>
        <source>rough</source>
        <translation>粗估</translation>
    </message>
    <message>
        <source>scale by the ruler</source>
        <translation>按尺子设定比例尺</translation>
    </message>
    <message>
        <source>scale of {count} fish assigned</source>
        <translation>为 {count} 尾鱼指定比例尺</translation>
    </message>
    <message>
        <source>scale, or typed by hand or imported</source>
        <translation>scale 为电子秤读数，typed 为手输或导入</translation>
    </message>
    <message>
        <source>sends {number}</source>
        <translation>发送 {number}</translation>
    </message>
    <message>
        <source>sex</source>
        <translation>性别</translation>
    </message>
    <message>
        <source>sheet</source>
        <translation>工作表</translation>
    </message>
    <message>
        <source>simulated</source>
        <translation>模拟</translation>
    </message>
    <message>
        <source>simulated noise</source>
        <translation>模拟噪声</translation>
    </message>
    <message>
        <source>simulated view {number}</source>
        <translation>模拟标定图 {number}</translation>
    </message>
    <message>
        <source>since</source>
        <translation>起始日期</translation>
    </message>
    <message>
        <source>snout length</source>
        <translation>吻长</translation>
    </message>
    <message>
        <source>snout tip</source>
        <translation>吻端</translation>
    </message>
    <message>
        <source>snout tip to nape</source>
        <translation>吻端至项部</translation>
    </message>
    <message>
        <source>snout tip to throat</source>
        <translation>吻端至喉部</translation>
    </message>
    <message>
        <source>specific growth rate since the last earlier day on which the fish was weighed</source>
        <translation>自该鱼上一个称重日以来的特定生长率</translation>
    </message>
    <message>
        <source>stickers hidden</source>
        <translation>定位标记被遮挡</translation>
    </message>
    <message>
        <source>straight distance between {points}</source>
        <translation>{points} 之间的直线距离</translation>
    </message>
    <message>
        <source>such as 100, or 10 cm</source>
        <translation>如 100 或 10 cm</translation>
    </message>
    <message>
        <source>suggested</source>
        <translation>建议</translation>
    </message>
    <message>
        <source>tag lost</source>
        <translation>标签丢失</translation>
    </message>
    <message>
        <source>tag …{end}</source>
        <translation>标签 …{end}</translation>
    </message>
    <message>
        <source>tail base</source>
        <translation>尾鳍基部</translation>
    </message>
    <message>
        <source>tail base to caudal bottom</source>
        <translation>尾鳍基部至尾鳍腹侧起点</translation>
    </message>
    <message>
        <source>tail fork</source>
        <translation>尾叉</translation>
    </message>
    <message>
        <source>tail tip</source>
        <translation>尾鳍末端</translation>
    </message>
    <message>
        <source>taken from the other study ({count}): {names}.</source>
        <translation>已采用对方项目的值（{count}）：{names}。</translation>
    </message>
    <message>
        <source>tank</source>
        <translation>池号</translation>
    </message>
    <message>
        <source>tare {mass:.7g} g</source>
        <translation>皮重 {mass:.7g} g</translation>
    </message>
    <message>
        <source>text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>the calibration, or the flat scale, that gave the millimetres</source>
        <translation>换算毫米值所用的标定或平面比例尺</translation>
    </message>
    <message>
        <source>the file has over {limit} records; split it</source>
        <translation>文件的记录超过 {limit} 条，请拆分</translation>
    </message>
    <message>
        <source>the headers</source>
        <translation>表头</translation>
    </message>
    <message>
        <source>the last of each tank</source>
        <translation>各池最近一次</translation>
    </message>
    <message>
        <source>the mass over the mass that the length-weight fit expects</source>
        <translation>实测体质量与体长-体质量关系式预测值之比</translation>
    </message>
    <message>
        <source>the month has under three rows, or one catch rate only</source>
        <translation>该月不足三行，或只有一种渔获率</translation>
    </message>
    <message>
        <source>the name {name} is used twice</source>
        <translation>名称 {name} 用了两次</translation>
    </message>
    <message>
        <source>the photo&apos;s place in the study&apos;s folder</source>
        <translation>照片在项目文件夹中的位置</translation>
    </message>
    <message>
        <source>the record has {key}= twice, so an LM= line may be lost</source>
        <translation>记录中 {key}= 出现两次，可能丢了一行 LM=</translation>
    </message>
    <message>
        <source>the record&apos;s comment is over {limit} characters</source>
        <translation>记录的注释超过 {limit} 个字符</translation>
    </message>
    <message>
        <source>the recording</source>
        <translation>录制内容</translation>
    </message>
    <message>
        <source>the rule of {name} needs an axis</source>
        <translation>{name} 的 rule 需要体轴（axis）</translation>
    </message>
    <message>
        <source>the same in every row</source>
        <translation>各行都相同</translation>
    </message>
    <message>
        <source>the same throughout each group, so it gives the group away</source>
        <translation>组内完全相同，会泄露组别</translation>
    </message>
    <message>
        <source>the size that the others are corrected for</source>
        <translation>用于校正其他特征的大小指标</translation>
    </message>
    <message>
        <source>the title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>the training rows do not differ in their factors or classes. Add other places.</source>
        <translation>训练数据的因子或等级没有差别。请增加其他地点。</translation>
    </message>
    <message>
        <source>these landmarks have three dimensions, and only two can be read</source>
        <translation>这些特征点是三维的，只能读取二维</translation>
    </message>
    <message>
        <source>thickness needs {name} to be a length among the traits</source>
        <translation>thickness 要求 {name} 是长度性状</translation>
    </message>
    <message>
        <source>this study&apos;s value was kept, as you chose ({count}): {names}.</source>
        <translation>已按你的选择保留本项目的值（{count}）：{names}。</translation>
    </message>
    <message>
        <source>this version has no method {name}</source>
        <translation>此版本没有 {name} 方法</translation>
    </message>
    <message>
        <source>throat</source>
        <translation>喉部</translation>
    </message>
    <message>
        <source>tip of the longer lobe; the upper one if they are equal</source>
        <translation>较长尾叶的末端；两叶等长时取上叶</translation>
    </message>
    <message>
        <source>tip of the tail fin</source>
        <translation>尾鳍的最末端</translation>
    </message>
    <message>
        <source>to mark</source>
        <translation>待标注</translation>
    </message>
    <message>
        <source>top of the head, above the eye</source>
        <translation>眼睛正上方的头部背缘</translation>
    </message>
    <message>
        <source>top of the head, above the rear edge of the gill cover</source>
        <translation>鳃盖后缘正上方的头部背缘</translation>
    </message>
    <message>
        <source>top of the tail stalk at its narrowest</source>
        <translation>尾柄最窄处的上缘</translation>
    </message>
    <message>
        <source>total depth</source>
        <translation>全高</translation>
    </message>
    <message>
        <source>total length</source>
        <translation>全长</translation>
    </message>
    <message>
        <source>total length, with the lobes as they lie</source>
        <translation>全长，尾叶自然摆放</translation>
    </message>
    <message>
        <source>training needs {count} rows from before {year}. Add earlier years, or choose a later --test-year.</source>
        <translation>训练需要 {year} 年之前的 {count} 行数据。请补充更早的年份，或选更晚的 --test-year。</translation>
    </message>
    <message>
        <source>trait {name} needs {count} different points</source>
        <translation>性状 {name} 需要 {count} 个不同的点</translation>
    </message>
    <message>
        <source>typed weight</source>
        <translation>手输重量</translation>
    </message>
    <message>
        <source>under {least} values</source>
        <translation>数值不足 {least} 个</translation>
    </message>
    <message>
        <source>unit</source>
        <translation>单位</translation>
    </message>
    <message>
        <source>unit of the scale named as {unit}</source>
        <translation>比例尺单位指定为 {unit}</translation>
    </message>
    <message>
        <source>unit unknown</source>
        <translation>单位未知</translation>
    </message>
    <message>
        <source>value</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>value as measured</source>
        <translation>实测值</translation>
    </message>
    <message>
        <source>weighing day</source>
        <translation>称重日期</translation>
    </message>
    <message>
        <source>where the anal fin begins</source>
        <translation>臀鳍开始处</translation>
    </message>
    <message>
        <source>where the dorsal fin begins</source>
        <translation>背鳍开始处</translation>
    </message>
    <message>
        <source>where the gill cover meets the belly</source>
        <translation>鳃盖与腹缘相交处</translation>
    </message>
    <message>
        <source>where the pelvic fin begins</source>
        <translation>腹鳍开始处</translation>
    </message>
    <message>
        <source>where the tail fin meets the back</source>
        <translation>尾鳍与背缘相接处</translation>
    </message>
    <message>
        <source>where the tail fin meets the belly</source>
        <translation>尾鳍与腹缘相接处</translation>
    </message>
    <message>
        <source>whole numbers that are unrelated to the other traits</source>
        <translation>与其他性状无关的整数</translation>
    </message>
    <message>
        <source>within each: {detail}</source>
        <translation>每个{detail}内</translation>
    </message>
    <message>
        <source>year</source>
        <translation>年份</translation>
    </message>
    <message>
        <source>year, month, day</source>
        <translation>年、月、日</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>是</translation>
    </message>
    <message>
        <source>yes if any suggested point was accepted without review</source>
        <translation>有建议点未经复核即采纳时为 yes</translation>
    </message>
    <message>
        <source>yes if the fish or its calibration comes from the simulated rig</source>
        <translation>鱼或其标定来自模拟测量台时为 yes</translation>
    </message>
    <message>
        <source>your name</source>
        <translation>你的姓名</translation>
    </message>
    <message>
        <source>zero effort, which marks withheld data</source>
        <translation>捕捞努力量为零，表示数据未公开</translation>
    </message>
    <message>
        <source>{accuracy} of held-out fish were placed right (95% interval {low} to {high}; chance {chance})</source>
        <translation>留出的鱼有 {accuracy} 判别正确（95% 区间 {low} 至 {high}；随机水平 {chance}）</translation>
    </message>
    <message>
        <source>{accuracy} of held-out images were recognized (95% interval {low} to {high}; chance is {chance}).</source>
        <translation>测试图像的识别率为 {accuracy}（95% 置信区间 {low} 至 {high}；随机水平 {chance}）。</translation>
    </message>
    <message>
        <source>{added} fish added, {changed} updated, {same} already in the study.</source>
        <translation>新增 {added} 尾，更新 {changed} 尾，{same} 尾已在项目中。</translation>
    </message>
    <message>
        <source>{added} fish would be added and {changed} updated; {same} are already in the study.</source>
        <translation>将新增 {added} 尾鱼，更新 {changed} 尾；{same} 尾已在项目中。</translation>
    </message>
    <message>
        <source>{catch} per 1,000 hooks</source>
        <translation>每千钩 {catch}</translation>
    </message>
    <message>
        <source>{catch} per {effort}</source>
        <translation>单位 {effort} 的 {catch}</translation>
    </message>
    <message>
        <source>{column} fell from {before} on {day} to {after}. Check both, and that they are one fish.</source>
        <translation>{column} 从 {day} 的 {before} 降到 {after}。请核对两次记录，并确认是同一尾鱼。</translation>
    </message>
    <message>
        <source>{column} holds no measurement on lines {lines}, so it counts as missing there.</source>
        <translation>{column} 在第 {lines} 行不是测量值，按缺失处理。</translation>
    </message>
    <message>
        <source>{column} holds text that was not checked, on lines {lines}.</source>
        <translation>{column} 第 {lines} 行是文本，未检查。</translation>
    </message>
    <message>
        <source>{column} holds “{text}”, which is not plainly a number</source>
        <translation>{column} 的值“{text}”不是明确的数字</translation>
    </message>
    <message>
        <source>{column} is not above zero</source>
        <translation>{column} 不大于零</translation>
    </message>
    <message>
        <source>{column} is too large to be a measurement</source>
        <translation>{column} 过大，不像测量值</translation>
    </message>
    <message>
        <source>{column} is {value:.6g}, far from the other fish</source>
        <translation>{column} 为 {value:.6g}，与其他鱼相差很远</translation>
    </message>
    <message>
        <source>{column} is {value}, where its other measurements suggest about {expected}.</source>
        <translation>{column} 为 {value}，而按其他测量值推算约为 {expected}。</translation>
    </message>
    <message>
        <source>{column} is {value}, where most fish have about {usual}. Check its unit and its calibration.</source>
        <translation>{column} 为 {value}，而多数鱼约为 {usual}。请核对单位和标定。</translation>
    </message>
    <message>
        <source>{count} blocks that stand side by side were read as one table.</source>
        <translation>并排的 {count} 个区块已作为一张表读取。</translation>
    </message>
    <message>
        <source>{count} calibrated fish have curves, which only an export in pixels keeps: {names}.</source>
        <translation>{count} 尾已标定的鱼带有曲线，只有按像素导出才会保留：{names}。</translation>
    </message>
    <message>
        <source>{count} coordinates</source>
        <translation>{count} 个坐标</translation>
    </message>
    <message>
        <source>{count} fish</source>
        <translation>{count} 尾鱼</translation>
    </message>
    <message>
        <source>{count} fish accepted without review. Ctrl+Z takes it back.</source>
        <translation>已采纳 {count} 尾，未经复核。按 Ctrl+Z 可撤销。</translation>
    </message>
    <message>
        <source>{count} fish are more than an Excel sheet holds. Export as .csv.</source>
        <translation>{count} 尾鱼超出了 Excel 工作表的容量。请导出为 .csv。</translation>
    </message>
    <message>
        <source>{count} fish are no longer accepted.</source>
        <translation>已取消采纳 {count} 尾。</translation>
    </message>
    <message>
        <source>{count} fish are no longer in the stock. They count only as relatives.</source>
        <translation>{count} 尾鱼已不在存栏中，只作为亲属信息使用。</translation>
    </message>
    <message>
        <source>{count} fish are not marked and were left out: {names}.</source>
        <translation>{count} 尾鱼未标注，未导出：{names}。</translation>
    </message>
    <message>
        <source>{count} fish are not marked, so their traits are empty: {names}.</source>
        <translation>{count} 尾鱼未标注，性状为空：{names}。</translation>
    </message>
    <message>
        <source>{count} fish are now “{status}”, since {day}.</source>
        <translation>{count} 尾鱼自 {day} 起为“{status}”。</translation>
    </message>
    <message>
        <source>{count} fish are simulated.</source>
        <translation>有 {count} 尾是模拟鱼。</translation>
    </message>
    <message>
        <source>{count} fish are unlike any group and have no confidence. Check their landmarks and units.</source>
        <translation>{count} 尾鱼与任何一组都不像，没有置信度。请检查其特征点和单位。</translation>
    </message>
    <message>
        <source>{count} fish differ, as a set, from the model&apos;s own fish: they may be of another stock, or measured another way. Their confidence is lowered.</source>
        <translation>{count} 尾鱼整体上与建模所用的鱼不同：可能来自其他群体，或测量方法不同。其置信度已降低。</translation>
    </message>
    <message>
        <source>{count} fish have a scale without a unit, so their millimetre columns are empty. Name it on the Data page, or import their TPS file again with --scale-unit mm or cm.</source>
        <translation>{count} 尾鱼的比例尺没有单位，毫米列为空。请在“数据”页指定单位，或加上 --scale-unit mm 或 cm 重新导入 TPS 文件。</translation>
    </message>
    <message>
        <source>{count} fish have missing points, written as -1 -1 for tpsDig. In geomorph, set negNA = TRUE.</source>
        <translation>{count} 尾鱼有缺失的点，已按 tpsDig 的习惯写为 -1 -1。在 geomorph 中请设置 negNA = TRUE。</translation>
    </message>
    <message>
        <source>{count} fish have negative coordinates, which some programs take for missing: {names}.</source>
        <translation>{count} 尾鱼有负坐标，某些软件会当作缺失：{names}。</translation>
    </message>
    <message>
        <source>{count} fish have no calibration or scale, so their millimetre columns are empty: {names}.</source>
        <translation>{count} 尾鱼没有标定或比例尺，毫米列为空：{names}。</translation>
    </message>
    <message>
        <source>{count} fish have only close kin left to mate with. Choose fewer from each family.</source>
        <translation>{count} 尾鱼只剩近亲可配。请减少每个家系的入选数。</translation>
    </message>
    <message>
        <source>{count} fish have points that were accepted without review.</source>
        <translation>{count} 尾鱼有未经复核就采纳的点。</translation>
    </message>
    <message>
        <source>{count} fish left to review</source>
        <translation>还有 {count} 条鱼待复核</translation>
    </message>
    <message>
        <source>{count} fish moved to the bin</source>
        <translation>{count} 尾鱼移入回收站</translation>
    </message>
    <message>
        <source>{count} fish restored</source>
        <translation>恢复 {count} 尾鱼</translation>
    </message>
    <message>
        <source>{count} fish were shifted to positive coordinates; export as pixels to avoid it: {names}.</source>
        <translation>{count} 尾鱼已平移到正坐标；按像素导出可避免平移：{names}。</translation>
    </message>
    <message>
        <source>{count} images of {classes} classes, in grey at {width} x {height} pixels.</source>
        <translation>{classes} 类共 {count} 张图像，灰度，{width} x {height} 像素。</translation>
    </message>
    <message>
        <source>{count} images of {width} x {height} are over {limit} million pixels. Take fewer or smaller.</source>
        <translation>{count} 张 {width} x {height} 的图像合计超过 {limit} 百万像素。请减少张数或缩小尺寸。</translation>
    </message>
    <message>
        <source>{count} living fish lack a value that is needed and were left out.</source>
        <translation>{count} 尾存活个体缺少所需数值，未参加排序。</translation>
    </message>
    <message>
        <source>{count} numbers are announced, but {found} follow</source>
        <translation>声明有 {count} 个数，实际为 {found} 个</translation>
    </message>
    <message>
        <source>{count} of {fish} fish are aligned, on {used} of {all} landmarks.</source>
        <translation>{fish} 尾鱼中已对齐 {count} 尾，使用 {all} 个特征点中的 {used} 个。</translation>
    </message>
    <message>
        <source>{count} of {fish} fish were weighed on an earlier day too. Their mean growth is {rate:.3g}% a day.</source>
        <translation>{fish} 尾鱼中有 {count} 尾此前称过重，平均每天生长 {rate:.3g}%。</translation>
    </message>
    <message>
        <source>{count} photos are too many: the limit is {most}. Choose 15 to 30 that differ well.</source>
        <translation>{count} 张照片太多，上限为 {most} 张。请选 15 至 30 张姿态差别大的。</translation>
    </message>
    <message>
        <source>{count} points are announced, but {found} follow</source>
        <translation>声明了 {count} 个点，实际有 {found} 个</translation>
    </message>
    <message>
        <source>{count} repeat markings follow their fish&apos;s first, under the same ID.</source>
        <translation>{count} 次重复标注排在各鱼的首次标注之后，ID 相同。</translation>
    </message>
    <message>
        <source>{count} saved</source>
        <translation>已保存 {count} 尾</translation>
    </message>
    <message>
        <source>{count} saved · {per_hour:.0f} fish an hour</source>
        <translation>已保存 {count} 尾 · 每小时 {per_hour:.0f} 尾</translation>
    </message>
    <message>
        <source>{count} selected</source>
        <translation>已选 {count} 条</translation>
    </message>
    <message>
        <source>{count} units of {columns}</source>
        <translation>{count} 个 {columns} 单元</translation>
    </message>
    <message>
        <source>{effect} cannot be told from the families, so adjusting for it hides their differences.</source>
        <translation>{effect}与家系混杂，校正它会掩盖家系间的差异。</translation>
    </message>
    <message>
        <source>{error:.2f} px</source>
        <translation>{error:.2f} 像素</translation>
    </message>
    <message>
        <source>{faults} {path} may hold the last intact copy, so it was not replaced. Give another name.</source>
        <translation>{faults} {path} 中可能有最后一份完好的副本，因此未被替换。请换一个文件名。</translation>
    </message>
    <message>
        <source>{field} of {count} fish set to “{text}”</source>
        <translation>{count} 尾鱼的{field}设为“{text}”</translation>
    </message>
    <message>
        <source>{field} of {id} set to “{text}”</source>
        <translation>{id} 的{field}设为“{text}”</translation>
    </message>
    <message>
        <source>{file} belongs to no fish. Import it, or delete it.</source>
        <translation>{file} 不属于任何一尾鱼。请导入或删除。</translation>
    </message>
    <message>
        <source>{file} is a stale lock, left by a crash or a copy. It blocks nothing.</source>
        <translation>{file} 是崩溃或复制时留下的失效锁文件，不影响使用。</translation>
    </message>
    <message>
        <source>{file} is left from an interrupted write. It can be deleted.</source>
        <translation>{file} 是写入中断时留下的，可以删除。</translation>
    </message>
    <message>
        <source>{file} may hold work from another PC, set aside by a sync program. Merge it, then delete it.</source>
        <translation>{file} 是同步软件另存的文件，可能含有另一台电脑上的工作。请先合并，再删除。</translation>
    </message>
    <message>
        <source>{first} or {second}? Read this fish&apos;s tag again.</source>
        <translation>是 {first} 还是 {second}？请重新读取这尾鱼的标签。</translation>
    </message>
    <message>
        <source>{fish} living fish, each counted once, from {count} measurements.</source>
        <translation>存活 {fish} 尾，每尾只计一次，来自 {count} 条测量记录。</translation>
    </message>
    <message>
        <source>{flagged} of {count} measurements need a look. Click one to open its fish.</source>
        <translation>{count} 条测量记录中有 {flagged} 条需要查看。点击即可打开该鱼。</translation>
    </message>
    <message>
        <source>{flagged} of {count} rows need a look.</source>
        <translation>{count} 行中有 {flagged} 行需要查看。</translation>
    </message>
    <message>
        <source>{folder} has another protocol than the simulated croaker&apos;s. Simulate into a new study.</source>
        <translation>{folder} 的测量方案与模拟大黄鱼的不同。请在新项目中模拟。</translation>
    </message>
    <message>
        <source>{folder} has no confirmed fish with a readable photo. Mark one there, or choose another study.</source>
        <translation>{folder} 中没有已确认且照片可读的鱼。请先在那里标注一尾，或另选项目。</translation>
    </message>
    <message>
        <source>{folder} has no fish left to save and no intact automatic copy. Restore a backup into a new folder.</source>
        <translation>{folder} 中已没有可恢复的鱼，也没有完好的自动副本。请将备份恢复到新文件夹。</translation>
    </message>
    <message>
        <source>{folder} holds other files. Choose a new or empty folder for a new study.</source>
        <translation>{folder} 中有其他文件。新建项目请选择新的或空的文件夹。</translation>
    </message>
    <message>
        <source>{folder} holds other files. Restore into a new or empty folder.</source>
        <translation>{folder} 中有其他文件。请恢复到新的或空的文件夹。</translation>
    </message>
    <message>
        <source>{folder} is already open for writing in another Fishstation window or command. Close that one first.</source>
        <translation>{folder} 已被另一个 Fishstation 窗口或命令打开写入。请先关闭那一个。</translation>
    </message>
    <message>
        <source>{folder} is marked to another scheme. Choose a study that shares at least {count} landmark names with this one or, if they are numbered, has as many.</source>
        <translation>{folder} 的标注方案不同。请选择至少有 {count} 个特征点与本项目同名的项目；特征点按序号命名时，点数须相同。</translation>
    </message>
    <message>
        <source>{folder} is not a recording: it has no events.jsonl. Choose a recording&apos;s folder.</source>
        <translation>{folder} 不是录制文件夹：其中没有 events.jsonl。请选择录制文件夹。</translation>
    </message>
    <message>
        <source>{folder} is not a study: it has no study.sqlite. Choose a study&apos;s folder, or make a new study.</source>
        <translation>{folder} 不是项目：其中没有 study.sqlite。请选择项目文件夹，或新建项目。</translation>
    </message>
    <message>
        <source>{folder} is on a network drive, where saving can damage a study. Work in a folder on this PC, and put backups on the network drive. Export, check and backup work where it is.</source>
        <translation>{folder} 位于网络驱动器上，在此保存可能损坏项目。请在本机文件夹中工作，把备份放到网络驱动器。导出、检查和备份可在原处进行。</translation>
    </message>
    <message>
        <source>{folder} is open on the PC {pc}. Close it there and wait until the folder has synced. If that PC no longer has it open, delete {path}.</source>
        <translation>{folder} 已在电脑 {pc} 上打开。请在那台电脑上关闭它，并等待文件夹同步完成。如果那台电脑已不再使用它，请删除 {path}。</translation>
    </message>
    <message>
        <source>{folder} is repaired, with {count} fish.</source>
        <translation>{folder} 已修复，共 {count} 尾鱼。</translation>
    </message>
    <message>
        <source>{folder} is this study. Choose another to borrow examples from.</source>
        <translation>{folder} 就是本项目。请选择其他项目来借用样例。</translation>
    </message>
    <message>
        <source>{group} % inside</source>
        <translation>{group} 区间内（%）</translation>
    </message>
    <message>
        <source>{group} CV %</source>
        <translation>{group} 变异系数 %</translation>
    </message>
    <message>
        <source>{group} SD</source>
        <translation>{group} 标准差</translation>
    </message>
    <message>
        <source>{group} from</source>
        <translation>{group} 下限</translation>
    </message>
    <message>
        <source>{group} mean</source>
        <translation>{group} 平均值</translation>
    </message>
    <message>
        <source>{group} middle 90%</source>
        <translation>{group} 中间 90%</translation>
    </message>
    <message>
        <source>{group} to</source>
        <translation>{group} 上限</translation>
    </message>
    <message>
        <source>{group} {low} – {high} (middle 90%: {typical})</source>
        <translation>{group} {low} – {high}（中间 90%：{typical}）</translation>
    </message>
    <message>
        <source>{group}: {count} fish, mean {mean_g:.4g} g</source>
        <translation>{group}：{count} 尾，平均 {mean_g:.4g} g</translation>
    </message>
    <message>
        <source>{header} names no unit, and could be in grams or in kilograms.</source>
        <translation>{header} 未注明单位，可能是克，也可能是千克。</translation>
    </message>
    <message>
        <source>{header} names no unit, and could be in grams or in milligrams.</source>
        <translation>{header} 未注明单位，可能是克，也可能是毫克。</translation>
    </message>
    <message>
        <source>{header} names no unit, and in grams the fish would be as thin as eels.</source>
        <translation>{header} 未注明单位；若按克计，这些鱼会像鳗鱼一样细长。</translation>
    </message>
    <message>
        <source>{header} names no unit, and the lengths show that it is not in grams.</source>
        <translation>{header} 未注明单位，而长度表明它的单位不是克。</translation>
    </message>
    <message>
        <source>{id} has another photo in {other}. That photo, its scale and its landmarks stay there.</source>
        <translation>{id} 在 {other} 中是另一张照片。那张照片及其比例尺、特征点未并入。</translation>
    </message>
    <message>
        <source>{id} has no photo to mark.</source>
        <translation>{id} 没有可标注的照片。</translation>
    </message>
    <message>
        <source>{id} has no photo, so it cannot be marked.</source>
        <translation>{id} 没有照片，无法标注。</translation>
    </message>
    <message>
        <source>{id} has {field} {stored} and not {offered}</source>
        <translation>{id} 的 {field} 是 {stored}，不是 {offered}</translation>
    </message>
    <message>
        <source>{id} is in the bin. Restore it first.</source>
        <translation>{id} 在回收站中。请先恢复。</translation>
    </message>
    <message>
        <source>{id} is in the bin. The Data page can restore it.</source>
        <translation>{id} 已移入回收站，可在“数据”页恢复。</translation>
    </message>
    <message>
        <source>{id} now has the tag {tag} in place of {old}. The Data page can change it back.</source>
        <translation>{id} 的标签已由 {old} 改为 {tag}。可在“数据”页改回。</translation>
    </message>
    <message>
        <source>{id} was captured at a real rig and this calibration is simulated. Choose another.</source>
        <translation>{id} 是在真实测量台上采集的，而此标定是模拟的。请另选一个。</translation>
    </message>
    <message>
        <source>{id} was photographed with another camera or focus than this calibration&apos;s. Choose another.</source>
        <translation>{id} 拍摄时的相机或对焦与此标定不同。请另选一个标定。</translation>
    </message>
    <message>
        <source>{id}, {part}: {other} differs in {names}. This study&apos;s are in use.</source>
        <translation>{id}，{part}：{other} 中的 {names} 不同。目前使用本项目的值。</translation>
    </message>
    <message>
        <source>{id}, {part}: {ours} here, {theirs} in {other}. This study&apos;s is in use.</source>
        <translation>{id}，{part}：本项目为 {ours}，{other} 中为 {theirs}。目前使用本项目的值。</translation>
    </message>
    <message>
        <source>{length:g} mm does not fit this fish, whose {trait} is {station:.1f} mm on its photo. Type millimetres, and check the fish, the column and the photo&apos;s ruler.</source>
        <translation>{length:g} mm 与这尾鱼不符，其照片上的 {trait} 为 {station:.1f} mm。请输入毫米数，并核对鱼、列和照片的比例尺。</translation>
    </message>
    <message>
        <source>{low} to {high}</source>
        <translation>{low} 至 {high}</translation>
    </message>
    <message>
        <source>{mass_g:g} g</source>
        <translation>{mass_g:g} g</translation>
    </message>
    <message>
        <source>{mass_g:g} g, typed</source>
        <translation>{mass_g:g} g，手输</translation>
    </message>
    <message>
        <source>{method} scored highest; other methods within its interval: {count}. The score above allows for the luck in choosing it.</source>
        <translation>{method}得分最高；另有 {count} 种方法在其置信区间内。上面的得分已扣除择优带来的偶然性。</translation>
    </message>
    <message>
        <source>{names} and {count} more</source>
        <translation>{names} 及另外 {count} 个</translation>
    </message>
    <message>
        <source>{name} (simulated)</source>
        <translation>{name}（模拟）</translation>
    </message>
    <message>
        <source>{name} added to the protocol</source>
        <translation>{name} 加入测量方案</translation>
    </message>
    <message>
        <source>{name} failed: {error}. Unplug it and plug it in again.</source>
        <translation>{name} 出错：{error}。请拔下后重新插上。</translation>
    </message>
    <message>
        <source>{name} is damaged or is no calibration ({cause}). Choose a file saved by the Calibrate page or by `fishstation calibrate`.</source>
        <translation>{name} 已损坏，或不是标定文件（{cause}）。请选择由“标定”页或 `fishstation calibrate` 保存的文件。</translation>
    </message>
    <message>
        <source>{name} is damaged, or is no JPEG, PNG, TIFF, BMP, WebP or HEIC photo. Copy it again from its source.</source>
        <translation>{name} 已损坏，或不是 JPEG、PNG、TIFF、BMP、WebP 或 HEIC 照片。请从来源处重新复制。</translation>
    </message>
    <message>
        <source>{name} is empty, unreadable or impossible</source>
        <translation>{name} 为空、无法读取或不合理</translation>
    </message>
    <message>
        <source>{name} is in a format that this Fishstation does not know. Update Fishstation.</source>
        <translation>此版本的 Fishstation 不认识 {name} 的格式。请升级。</translation>
    </message>
    <message>
        <source>{name} is not among the landmarks</source>
        <translation>特征点中没有 {name}</translation>
    </message>
    <message>
        <source>{name} is over {megapixels} megapixels or {megabytes} MB. Save a smaller copy.</source>
        <translation>{name} 超过 {megapixels} 百万像素或 {megabytes} MB。请另存一份小一些的。</translation>
    </message>
    <message>
        <source>{name} is unplugged. Plug it in again.</source>
        <translation>{name} 已拔出。请重新插上。</translation>
    </message>
    <message>
        <source>{name} is {size[0]} x {size[1]} pixels, but the calibration is for {wanted[0]} x {wanted[1]}. Use a calibration made at that resolution, or calibrate again.</source>
        <translation>{name}为 {size[0]} x {size[1]} 像素，而标定对应 {wanted[0]} x {wanted[1]}。请使用该分辨率下的标定，或重新标定。</translation>
    </message>
    <message>
        <source>{name} shows over {limit} specks, seeds and gaps. Photograph fewer seeds on a plain background.</source>
        <translation>{name} 中的斑点、种子和空隙超过 {limit} 个。请减少种子，在纯色背景上拍摄。</translation>
    </message>
    <message>
        <source>{name} stores each colour by itself, which cannot be read. Save it as an interleaved TIFF or PNG.</source>
        <translation>{name} 将各颜色通道分开存储，无法读取。请另存为像素交错的 TIFF 或 PNG。</translation>
    </message>
    <message>
        <source>{name} taken.</source>
        <translation>已拍{name}。</translation>
    </message>
    <message>
        <source>{name} takes a number, not “{value}”.</source>
        <translation>{name} 须为数字，不能是“{value}”。</translation>
    </message>
    <message>
        <source>{name} was not saved to its end. Take the photo again.</source>
        <translation>{name} 没有保存完整。请重拍。</translation>
    </message>
    <message>
        <source>{name}: counted though at the edge: {number}. More may lie outside the photo.</source>
        <translation>{name}：位于边缘但已计入 {number} 粒。照片之外可能还有。</translation>
    </message>
    <message>
        <source>{name}: estimated from the area of heaps: {number}. Spread them for an exact count.</source>
        <translation>{name}：按堆积面积估算 {number} 粒。摊开后才能数准。</translation>
    </message>
    <message>
        <source>{name}: header on line {line}; {roles}</source>
        <translation>{name}：表头在第 {line} 行；{roles}</translation>
    </message>
    <message>
        <source>{name}: large objects left out as no seeds: {number}. Check them with --overlay.</source>
        <translation>{name}：{number} 个较大物体不像种子，未计入。请用 --overlay 核对。</translation>
    </message>
    <message>
        <source>{name}: no seeds found. They must stand out from a plain background.</source>
        <translation>{name}：没有找到种子。种子须与纯色背景有明显区别。</translation>
    </message>
    <message>
        <source>{name}: the board is not flat (error {error:.2f} px, against {usual:.2f} in the other views). Dry the plate, press the board flat on it, leave the focus alone and take the plate view again.</source>
        <translation>{name}：标定板不平（误差 {error:.2f} px，其他图为 {usual:.2f}）。请擦干秤盘，把标定板压平，不要改变对焦，然后重拍秤盘图。</translation>
    </message>
    <message>
        <source>{name}: the board is {tilt:.0f}° off square to the camera, so it is not lying on the plate. Lay it flat, with the camera aimed straight at the plate.</source>
        <translation>{name}：标定板与相机偏离正对 {tilt:.0f}°，说明它没有平放在秤盘上。请把它放平，并让相机正对秤盘。</translation>
    </message>
    <message>
        <source>{name}: {count} rows</source>
        <translation>{name}：{count} 行</translation>
    </message>
    <message>
        <source>{name}: {reason} Take it again, with the board on the plate, facing the camera.</source>
        <translation>{name}：{reason} 请把标定板放在秤盘上、图案朝向相机后重拍。</translation>
    </message>
    <message>
        <source>{name}: {seeds} (fragments among them: {fragments})</source>
        <translation>{name}：{seeds} 粒（其中碎粒 {fragments}）</translation>
    </message>
    <message>
        <source>{other} has another protocol, with points for landmarks that this study lacks: {names}. Nothing was merged. Add those landmarks to this study&apos;s protocol, then merge again.</source>
        <translation>{other} 使用另一测量方案，并标注了本项目没有的特征点：{names}。未合并任何内容。请先把这些特征点加入本项目的测量方案，再重新合并。</translation>
    </message>
    <message>
        <source>{other} has {theirs} numbered landmarks and this study has {ours}, so the numbers may mean other places. Nothing was merged. Give both studies a protocol with named landmarks, then merge again.</source>
        <translation>{other} 有 {theirs} 个按序号命名的特征点，本项目有 {ours} 个，同一序号可能指不同的位置。未作任何合并。请给两个项目都换用带特征点名称的测量方案，再重新合并。</translation>
    </message>
    <message>
        <source>{other} holds values that no study can. Merge an intact copy of it.</source>
        <translation>{other} 含有项目不允许的值。请合并它的完好副本。</translation>
    </message>
    <message>
        <source>{pairs} pairs, none as close as half sibs. Expected inbreeding of their offspring: {share:.1%}.</source>
        <translation>共 {pairs} 对，亲缘均远于半同胞。子代的预期近交系数：{share:.1%}。</translation>
    </message>
    <message>
        <source>{path} already exists. Choose it by its whole name to replace it.</source>
        <translation>{path} 已存在。如要替换，请按完整文件名选择它。</translation>
    </message>
    <message>
        <source>{path} cannot be imported. Choose photos, landmark files or tables: {endings}.</source>
        <translation>无法导入 {path}。请选择照片、特征点文件或表格：{endings}。</translation>
    </message>
    <message>
        <source>{path} changed during the import. Import it again.</source>
        <translation>{path} 在导入过程中被改动。请重新导入。</translation>
    </message>
    <message>
        <source>{path} does not end in .pdf. Give a name such as board.pdf.</source>
        <translation>{path} 不以 .pdf 结尾。请用 board.pdf 这样的文件名。</translation>
    </message>
    <message>
        <source>{path} exists already. Give a new name with --out.</source>
        <translation>{path} 已存在。请用 --out 指定新名称。</translation>
    </message>
    <message>
        <source>{path} exists already. Record to a new file.</source>
        <translation>{path} 已存在。请录制到新文件。</translation>
    </message>
    <message>
        <source>{path} has a header and no rows. Choose a table with data.</source>
        <translation>{path} 只有表头，没有数据。请选择有数据的表格。</translation>
    </message>
    <message>
        <source>{path} has changed since it was stored. Restore it from a backup.</source>
        <translation>{path} 存入后被改动过。请从备份恢复。</translation>
    </message>
    <message>
        <source>{path} has changed size since it was stored, so marks would not fit. Restore it from a backup.</source>
        <translation>{path} 存入后尺寸变了，标注会对不上。请从备份恢复。</translation>
    </message>
    <message>
        <source>{path} has no visible sheet {name}. Its sheets are: {names}.</source>
        <translation>{path} 中没有可见的工作表 {name}。现有的工作表：{names}。</translation>
    </message>
    <message>
        <source>{path} has over {limit} columns. Delete some.</source>
        <translation>{path} 超过 {limit} 列。请删除一些。</translation>
    </message>
    <message>
        <source>{path} has over {limit} lines. Delete unused rows, or split it.</source>
        <translation>{path} 超过 {limit} 行。请删除无用的行，或拆分文件。</translation>
    </message>
    <message>
        <source>{path} has over {limit} records. Split it.</source>
        <translation>{path} 的记录超过 {limit} 条。请拆分。</translation>
    </message>
    <message>
        <source>{path} has over {limit} rows. Split it.</source>
        <translation>{path} 超过 {limit} 行。请拆分。</translation>
    </message>
    <message>
        <source>{path} has over {millions} million cells. Delete unused rows and columns, or split it.</source>
        <translation>{path} 的单元格超过 {millions} 百万个。请删除无用的行列，或拆分文件。</translation>
    </message>
    <message>
        <source>{path} has the landmarks {names}, and the protocol has {others}. Import into a new study, or give a protocol with those names.</source>
        <translation>{path} 的特征点为 {names}，而测量方案的特征点为 {others}。请导入到新项目，或指定含这些名称的测量方案。</translation>
    </message>
    <message>
        <source>{path} has the point {name} twice. In labelme, give each fish its own group id or rectangle.</source>
        <translation>{path} 中的点 {name} 出现了两次。请在 labelme 中给每尾鱼单独的 group id 或矩形框。</translation>
    </message>
    <message>
        <source>{path} has {count} landmarks a fish, and the limit is {limit}. Thin them out.</source>
        <translation>{path} 中每尾鱼有 {count} 个特征点，上限为 {limit}。请减少点数。</translation>
    </message>
    <message>
        <source>{path} holds DeepLabCut&apos;s points. Import the .csv file as DeepLabCut wrote it.</source>
        <translation>{path} 中是 DeepLabCut 的点。请导入 DeepLabCut 写出的原始 .csv 文件。</translation>
    </message>
    <message>
        <source>{path} holds ImageJ&apos;s measurements of areas or lines. For landmarks, use its Multi-point tool.</source>
        <translation>{path} 中是 ImageJ 对面积或线段的测量结果。特征点请用其 Multi-point 工具标记。</translation>
    </message>
    <message>
        <source>{path} holds fish or measurements that this study lacks: {names}. It was not replaced. Give another name, or merge that backup first.</source>
        <translation>{path} 含有本项目没有的鱼或测量记录：{names}。该文件未被替换。请换一个文件名，或先合并该备份。</translation>
    </message>
    <message>
        <source>{path} holds no JPEG, PNG, TIFF, BMP or WebP photo. Choose another folder.</source>
        <translation>{path} 中没有 JPEG、PNG、TIFF、BMP 或 WebP 照片。请另选文件夹。</translation>
    </message>
    <message>
        <source>{path} holds no photo or landmark file. Choose another folder.</source>
        <translation>{path} 中没有照片或特征点文件。请选择其他文件夹。</translation>
    </message>
    <message>
        <source>{path} holds no points. Choose another file.</source>
        <translation>{path} 中没有点。请选择其他文件。</translation>
    </message>
    <message>
        <source>{path} holds no weight. Check the format, or choose another recording.</source>
        <translation>{path} 中没有重量数据。请检查数据格式，或另选录制文件。</translation>
    </message>
    <message>
        <source>{path} holds over {limit} files. Import it in parts.</source>
        <translation>{path} 中的文件超过 {limit} 个。请分批导入。</translation>
    </message>
    <message>
        <source>{path} holds over {photos} photos or {files} files. Choose a smaller folder.</source>
        <translation>{path} 中的照片超过 {photos} 张，或文件超过 {files} 个。请选小一些的文件夹。</translation>
    </message>
    <message>
        <source>{path} holds {names}, which are parts of a split, not classes. Choose one of those folders.</source>
        <translation>{path} 中的 {names} 是数据集的划分，不是类别。请选择其中一个文件夹。</translation>
    </message>
    <message>
        <source>{path} is a calibration of the simulated rig. Choose one made with this camera.</source>
        <translation>{path} 是模拟测量台的标定。请选择用这台相机做的标定。</translation>
    </message>
    <message>
        <source>{path} is a damaged image model, or one of another version: {cause}. Save it again with recognize.</source>
        <translation>{path} 是已损坏或其他版本的图像模型：{cause}。请用 recognize 重新保存。</translation>
    </message>
    <message>
        <source>{path} is a model of another version. Update Fishstation, or save the model again.</source>
        <translation>{path} 是其他版本的模型。请升级 Fishstation，或重新保存模型。</translation>
    </message>
    <message>
        <source>{path} is among the study&apos;s photos. Choose another folder.</source>
        <translation>{path} 位于项目的照片文件夹中。请另选文件夹。</translation>
    </message>
    <message>
        <source>{path} is damaged or is no Fishstation backup. Copy it again from its source.</source>
        <translation>{path} 已损坏，或不是 Fishstation 的备份。请从原处重新复制。</translation>
    </message>
    <message>
        <source>{path} is damaged or is no study database. To get its fish back, choose Study &gt; Repair a study in the window, or run: fishstation restore &quot;{folder}&quot;</source>
        <translation>{path} 已损坏或不是项目数据库。要找回其中的鱼，请在窗口中选择“项目 &gt; 修复项目”，或运行：fishstation restore &quot;{folder}&quot;</translation>
    </message>
    <message>
        <source>{path} is damaged, has a password or is no workbook. Save it again as .xlsx or .csv.</source>
        <translation>{path} 已损坏、设有密码或不是工作簿。请重新保存为 .xlsx 或 .csv。</translation>
    </message>
    <message>
        <source>{path} is empty. Choose a table with a header row and data.</source>
        <translation>{path} 是空的。请选择有表头和数据的表格。</translation>
    </message>
    <message>
        <source>{path} is empty. Choose another recording.</source>
        <translation>{path} 是空的。请选择另一份录制。</translation>
    </message>
    <message>
        <source>{path} is gone. Connect its drive again, or put its folder back.</source>
        <translation>找不到 {path}。请重新连接磁盘，或把文件夹放回原处。</translation>
    </message>
    <message>
        <source>{path} is in no landmark format that can be read.</source>
        <translation>{path} 不是可读取的特征点格式。</translation>
    </message>
    <message>
        <source>{path} is no name for a map. End it in .png or .svg.</source>
        <translation>{path} 不能作为地图的文件名。请以 .png 或 .svg 结尾。</translation>
    </message>
    <message>
        <source>{path} is no photo&apos;s name. Give one such as photo.jpg or photo.png.</source>
        <translation>{path} 不是照片文件名。请使用 photo.jpg 或 photo.png 这样的名称。</translation>
    </message>
    <message>
        <source>{path} is not a text file that can be read. Save it as UTF-8.</source>
        <translation>{path} 不是可读取的文本文件。请保存为 UTF-8 编码。</translation>
    </message>
    <message>
        <source>{path} is not an intact Fishstation model: {cause}. Save the model again from its analysis.</source>
        <translation>{path} 不是完好的 Fishstation 模型：{cause}。请从分析结果重新保存模型。</translation>
    </message>
    <message>
        <source>{path} is over the limit of {megabytes:g} MB for such a file. Check it, or split it.</source>
        <translation>{path} 超过此类文件 {megabytes:g} MB 的上限。请检查或拆分。</translation>
    </message>
    <message>
        <source>{path} is the name of a photo. Choose another ending.</source>
        <translation>{path} 是照片的文件名。请换个扩展名。</translation>
    </message>
    <message>
        <source>{path} is the study itself. Choose another station&apos;s study.</source>
        <translation>{path} 就是本项目。请选择另一个测量台的项目。</translation>
    </message>
    <message>
        <source>{path} looks like a {format} file, but cannot be read ({cause}). Save it again from its program.</source>
        <translation>{path} 像是 {format} 文件，但无法读取（{cause}）。请用原程序重新保存。</translation>
    </message>
    <message>
        <source>{path} may hold values that a repair could not save. It was not replaced. Give another name.</source>
        <translation>{path} 中可能有修复时未能恢复的值，因此未被替换。请换一个文件名。</translation>
    </message>
    <message>
        <source>{path} names an old Excel format. End it in .xlsx or .csv.</source>
        <translation>{path} 是旧版 Excel 格式。请以 .xlsx 或 .csv 结尾。</translation>
    </message>
    <message>
        <source>{path} names no file in an existing folder. Choose another.</source>
        <translation>{path} 不是现有文件夹中的文件名。请另选一个。</translation>
    </message>
    <message>
        <source>{path} names no format. End it in .csv or .xlsx.</source>
        <translation>{path} 没有指明格式。请以 .csv 或 .xlsx 结尾。</translation>
    </message>
    <message>
        <source>{path} names no format. End it in {some} or {last}.</source>
        <translation>从 {path} 看不出格式。请以 {some} 或 {last} 结尾。</translation>
    </message>
    <message>
        <source>{path} names no workbook. End it in .xlsx.</source>
        <translation>{path} 不是工作簿的名称。请以 .xlsx 结尾。</translation>
    </message>
    <message>
        <source>{path} needs {megabytes} MB, and the disk of {folder} has less. Free some room.</source>
        <translation>{path} 需要 {megabytes} MB，{folder} 所在磁盘空间不足。请腾出空间。</translation>
    </message>
    <message>
        <source>{path} unpacks to more than any study would. Make the backup again with Fishstation.</source>
        <translation>{path} 解压后大得不像一个项目。请用 Fishstation 重新备份。</translation>
    </message>
    <message>
        <source>{path} unpacks to over {megabytes} MB. Delete unused sheets and long texts, or split it.</source>
        <translation>{path} 解压后超过 {megabytes} MB。请删除无用的工作表和长文本，或拆分文件。</translation>
    </message>
    <message>
        <source>{path} was marked on a picture of {marked[0]} x {marked[1]} pixels, but {photo} has {size[0]} x {size[1]}. Use the photo that was marked, not a cropped or turned copy.</source>
        <translation>{path} 是在 {marked[0]} x {marked[1]} 像素的图片上标注的，但 {photo} 为 {size[0]} x {size[1]}。请使用标注时的照片，不要用裁剪或旋转过的副本。</translation>
    </message>
    <message>
        <source>{path} was written by a newer Fishstation. Update this one to open it.</source>
        <translation>{path} 由更新版本的 Fishstation 写入。请升级后再打开。</translation>
    </message>
    <message>
        <source>{path}, line {line}: a calibration needs the record&apos;s photo, which was not found. Put the photos beside the file.</source>
        <translation>{path} 第 {line} 行：使用标定需要该记录的照片，但未找到。请把照片放在该文件旁。</translation>
    </message>
    <message>
        <source>{path}, line {line}: a cell is too long or its quotation marks do not pair up. Fix that line.</source>
        <translation>{path} 第 {line} 行：有单元格过长或引号不成对。请修改该行。</translation>
    </message>
    <message>
        <source>{path}, line {line}: a landmark is given twice, or has no name. Fix the file.</source>
        <translation>{path} 第 {line} 行：有特征点重复或没有名称。请修改该文件。</translation>
    </message>
    <message>
        <source>{path}, line {line}: expected seconds, then bytes in hex. Fix or delete that line.</source>
        <translation>{path} 第 {line} 行：应先是秒数，再是十六进制字节。请修正或删除该行。</translation>
    </message>
    <message>
        <source>{path}, line {line}: numbers stand where the column names should. Add a header row.</source>
        <translation>{path} 第 {line} 行：应是列名的位置却是数字。请加一行表头。</translation>
    </message>
    <message>
        <source>{path}, line {line}: the record has {found} landmarks, and the protocol has {count}. Give a missing point as -1 -1, or import into a new study.</source>
        <translation>{path} 第 {line} 行：该记录有 {found} 个特征点，而测量方案有 {count} 个。缺失的点请写成 -1 -1，或导入到新项目。</translation>
    </message>
    <message>
        <source>{path}, line {line}: the study has several photos named like {image}. Put the file beside its own photos and import it from there.</source>
        <translation>{path} 第 {line} 行：项目中有多张与 {image} 同名的照片。请把该文件放在它自己的照片旁，再从那里导入。</translation>
    </message>
    <message>
        <source>{path}, line {line}: the study&apos;s photo named {name} is not the one beside this table. Import the table together with its own photos.</source>
        <translation>{path} 第 {line} 行：项目中名为 {name} 的照片不是此表格旁的那一张。请把表格和它自己的照片一起导入。</translation>
    </message>
    <message>
        <source>{path}, line {line}: there are {count} cells under {width} column names. Name every column, and put quotation marks round a cell that holds the separator.</source>
        <translation>{path} 第 {line} 行：列名有 {width} 个，单元格却有 {count} 个。请给每列命名，并给含分隔符的单元格加引号。</translation>
    </message>
    <message>
        <source>{path}, line {line}: {cause}</source>
        <translation>{path}，第 {line} 行：{cause}</translation>
    </message>
    <message>
        <source>{path}, line {line}: {cause}. Fix that line.</source>
        <translation>{path} 第 {line} 行：{cause}。请修改该行。</translation>
    </message>
    <message>
        <source>{path}, line {line}: {text} under {header} is no coordinate. Fix it, or leave the cell empty.</source>
        <translation>{path} 第 {line} 行：{header} 列的 {text} 不是坐标。请修改或留空。</translation>
    </message>
    <message>
        <source>{path}: ids repeat on several days, but many of those fish would have shrunk, such as {id} from {before:g} to {after:g} g.</source>
        <translation>{path}：编号在多个日期重复，但其中许多鱼会变轻，如 {id} 从 {before:g} g 变为 {after:g} g。</translation>
    </message>
    <message>
        <source>{path}: ids such as {id} stand on several days, but their masses do not show that they are the same fish.</source>
        <translation>{path}：{id} 等编号出现在多个日期，但从体重看不出它们是同一尾鱼。</translation>
    </message>
    <message>
        <source>{path}: in {wrong} of {count} fish the points break the protocol&apos;s anatomical order, most often {first} against {second}. They were marked to another scheme: import them with a protocol for it.</source>
        <translation>{path}：{count} 尾鱼中有 {wrong} 尾的点不符合测量方案的解剖顺序，最常见的是 {first} 与 {second}。它们是按其他方案标注的，请用相应的测量方案导入。</translation>
    </message>
    <message>
        <source>{path}: lines {first} and {line} give different details for {id}. If they are two fish, give the role id also to the column that tells them apart (--column id=HEADER, once for each). If every row is another fish, make the ids a column of your own (--column field=HEADER). Otherwise keep one of the lines.</source>
        <translation>{path}：第 {first} 行和第 {line} 行给出的 {id} 信息不同。若是两尾鱼，请把能区分它们的列的用途也设为编号（每列一次 --column id=列名）。若每行都是不同的鱼，请把编号列设为自定义列（--column field=列名）。否则请只保留其中一行。</translation>
    </message>
    <message>
        <source>{path}: lines {first} and {line} give the tag {tag} to two fish. Fix one of them.</source>
        <translation>{path}：第 {first} 行和第 {line} 行把标签 {tag} 给了两尾鱼。请修改其中一行。</translation>
    </message>
    <message>
        <source>{path}: most of its ids are in the study with another {detail}, such as {id} with {old} and not {new}. If they are other fish, give the role id also to a column that tells them apart (--column id=HEADER, once for each). If they are the same, give that role to the ids alone.</source>
        <translation>{path}：其中多数编号已在项目中，但 {detail} 不同，如 {id} 为 {old} 而不是 {new}。若是另一批鱼，请把能区分它们的列的用途也设为编号（每列一次 --column id=列名）。若是同一批鱼，请只把编号列设为编号。</translation>
    </message>
    <message>
        <source>{path}: no column looks like an id, a tag, a mass or a length. Its columns are {names}. Say which is which (--column id=HEADER).</source>
        <translation>{path}：没有哪一列像编号、标签、体质量或长度。现有的列：{names}。请指明各列的用途（--column id=列名）。</translation>
    </message>
    <message>
        <source>{path}: rows whose id or tag a spreadsheet has rounded were refused ({count}): {names}. Format the column as text, enter them again from their source, and import the file again.</source>
        <translation>{path}：编号或标签号被电子表格舍入的行未导入（{count} 行）：{names}。请把该列设为文本格式，按原始记录重新填写，再导入一次。</translation>
    </message>
    <message>
        <source>{path}: the column {header} gives several units of mass. Convert the masses to one unit.</source>
        <translation>{path}：{header} 列给出了多种质量单位。请把体质量换算成同一单位。</translation>
    </message>
    <message>
        <source>{path}: the column {header} holds words and not masses. Fix it, or give it the role field.</source>
        <translation>{path}：{header} 列是文字而不是体质量。请修改，或将其设为自定义列（field）。</translation>
    </message>
    <message>
        <source>{path}: the date {text} under {header} can be read in two ways. Choose the order of day and month (--column &quot;{role}_dmy={column}&quot;, or {role}_mdy or {role}_ymd).</source>
        <translation>{path}：{header} 列的日期 {text} 有两种读法。请选择日和月的顺序（--column &quot;{role}_dmy={column}&quot;，或 {role}_mdy、{role}_ymd）。</translation>
    </message>
    <message>
        <source>{path}: these landmarks have three dimensions, and only two can be read.</source>
        <translation>{path}：这些特征点是三维的，只能读取二维特征点。</translation>
    </message>
    <message>
        <source>{pattern} fits no file name, such as {name}. Correct it.</source>
        <translation>{pattern} 不匹配任何文件名（如 {name}）。请修改。</translation>
    </message>
    <message>
        <source>{pattern} is no regular expression: {cause}. Try one such as fish_(\d+).</source>
        <translation>{pattern} 不是正则表达式：{cause}。可参照 fish_(\d+) 来写。</translation>
    </message>
    <message>
        <source>{photos} photos examined. {fish} fish accepted; {over} of them still need review.</source>
        <translation>已检查 {photos} 张照片。已采纳 {fish} 条鱼，其中 {over} 条仍需复核。</translation>
    </message>
    <message>
        <source>{photos} photos examined. {fish} fish have suggestions; {over} of them need review.</source>
        <translation>已检查 {photos} 张照片。{fish} 条鱼有建议点，其中 {over} 条需要复核。</translation>
    </message>
    <message>
        <source>{port} is the scale&apos;s port. Choose another.</source>
        <translation>{port} 是电子秤的串口。请另选一个。</translation>
    </message>
    <message>
        <source>{port} is the tag reader&apos;s port. Choose another.</source>
        <translation>{port} 是标签读取器的端口。请另选一个。</translation>
    </message>
    <message>
        <source>{ratio:g} times {trait}; used for calibrated photos only</source>
        <translation>{trait} 的 {ratio:g} 倍；仅用于已标定的照片</translation>
    </message>
    <message>
        <source>{reviewed} reviewed, {passed} within {tolerance:g}%.</source>
        <translation>已复核 {reviewed} 条，{passed} 条在 {tolerance:g}% 以内。</translation>
    </message>
    <message>
        <source>{role} is no role for a column. Choose one of: {roles}.</source>
        <translation>{role} 不是列的用途。请从以下选择：{roles}。</translation>
    </message>
    <message>
        <source>{role} is no role. Use one of: {roles}.</source>
        <translation>{role} 不是可用的列用途。请使用：{roles}。</translation>
    </message>
    <message>
        <source>{rows} rows are repeats of {fish} fish, going by {columns}. Each fish counts once.</source>
        <translation>根据 {columns}，{rows} 行是 {fish} 尾鱼的重复测量。每尾鱼只计一次。</translation>
    </message>
    <message>
        <source>{saved} saved, {refused} refused.</source>
        <translation>已保存 {saved} 尾，拒绝 {refused} 次。</translation>
    </message>
    <message>
        <source>{scale:.4g} mm a pixel</source>
        <translation>每像素 {scale:.4g} mm</translation>
    </message>
    <message>
        <source>{scale:.6g} {unit} per px</source>
        <translation>{scale:.6g} {unit}/像素</translation>
    </message>
    <message>
        <source>{shape} network</source>
        <translation>{shape} 网络</translation>
    </message>
    <message>
        <source>{share} of the training and test images were given simulated noise: {noise}.</source>
        <translation>{share} 的训练和测试图像加了模拟噪声：{noise}。</translation>
    </message>
    <message>
        <source>{shown} of {total} fish</source>
        <translation>显示 {shown} 尾，共 {total} 尾</translation>
    </message>
    <message>
        <source>{shown} of {total} measurements, {fish} fish in all</source>
        <translation>显示 {shown} 条，共 {total} 条测量记录、{fish} 尾鱼</translation>
    </message>
    <message>
        <source>{size[0]} x {size[1]} pixels, {count} views, RMS error {error:.2f} px. The camera is {distance:.0f} mm from the plate and {tilt:.1f}° off square.</source>
        <translation>{size[0]} x {size[1]} 像素，{count} 张标定图，均方根误差 {error:.2f} 像素。相机距秤盘 {distance:.0f} mm，偏离垂直 {tilt:.1f}°。</translation>
    </message>
    <message>
        <source>{source} has landmarks in three dimensions, and only two can be aligned. Name other features.</source>
        <translation>{source} 的特征点是三维的，而只能对齐二维坐标。请指定其他特征。</translation>
    </message>
    <message>
        <source>{source} has no LM= line, so it is no TPS file. Choose another.</source>
        <translation>{source} 没有 LM= 行，不是 TPS 文件。请另选一个。</translation>
    </message>
    <message>
        <source>{source} has no column of measurements. Name the features. Passed over: {columns}.</source>
        <translation>{source} 没有测量值列。请指定特征。已跳过：{columns}。</translation>
    </message>
    <message>
        <source>{source} has no column with {least} or more measurements to compare. Add rows, or name the columns.</source>
        <translation>{source} 没有哪一列的测量值达到 {least} 个，无法比较。请增加行，或指定列。</translation>
    </message>
    <message>
        <source>{source} has no column {name}. Its columns are: {names}.</source>
        <translation>{source} 没有 {name} 列。现有的列：{names}。</translation>
    </message>
    <message>
        <source>{source} has no ratios to analyse. Mark its fish first, or name the features.</source>
        <translation>{source} 没有可分析的比值。请先标注，或指定特征。</translation>
    </message>
    <message>
        <source>{source} has no traits beside {name}. Name the features.</source>
        <translation>{source} 除 {name} 之外没有性状。请指定特征。</translation>
    </message>
    <message>
        <source>{source} has over {limit} environmental columns. Choose some with --factors.</source>
        <translation>{source} 的环境因子列超过 {limit} 个。请用 --factors 选择一部分。</translation>
    </message>
    <message>
        <source>{source} has over {limit} keys such as LM= and POINTS=. Split it.</source>
        <translation>{source} 中 LM=、POINTS= 等关键字超过 {limit} 个。请拆分文件。</translation>
    </message>
    <message>
        <source>{source} has several columns that could be the {role}: {names}. Choose one with --{role}.</source>
        <translation>{source} 有多列都可能是 {role}：{names}。请用 --{role} 指定一列。</translation>
    </message>
    <message>
        <source>{source} is a table, and this method needs photos with landmarks. Choose a study.</source>
        <translation>{source} 是表格，而此方法需要带特征点的照片。请选择一个项目。</translation>
    </message>
    <message>
        <source>{source} lacks columns that the model needs: {names}. Add or rename them.</source>
        <translation>{source} 缺少模型需要的列：{names}。请添加或改名。</translation>
    </message>
    <message>
        <source>{source}, line {line}: {cause}. Fix it in tpsDig or a text editor.</source>
        <translation>{source} 第 {line} 行：{cause}。请在 tpsDig 或文本编辑器中修改。</translation>
    </message>
    <message>
        <source>{source}, line {line}: {text} could start with the day or the month. Write dates as 2015-03-31.</source>
        <translation>{source} 第 {line} 行：分不清 {text} 是日在前还是月在前。日期请写成 2015-03-31。</translation>
    </message>
    <message>
        <source>{source}: a path analysis needs {least} fish with every value. Add fish, or name fewer features.</source>
        <translation>{source}：通径分析需要 {least} 尾数据完整的鱼。请增加鱼，或减少特征。</translation>
    </message>
    <message>
        <source>{source}: a shape needs {least} landmarks that most fish have. Mark more.</source>
        <translation>{source}：体形分析需要 {least} 个多数鱼都有的特征点。请再标注一些。</translation>
    </message>
    <message>
        <source>{source}: column {name} does not tell fish apart. Choose a column of ids, tags or families.</source>
        <translation>{source}：{name} 列不能区分个体。请选择编号、标签或家系列。</translation>
    </message>
    <message>
        <source>{source}: column {name} has {count} groups, over the limit of {limit}. Choose another.</source>
        <translation>{source}：{name} 列有 {count} 个组，超过上限 {limit}。请另选一列。</translation>
    </message>
    <message>
        <source>{source}: column {name} holds text. Choose a column of numbers.</source>
        <translation>{source}：{name} 列是文本。请选择数值列。</translation>
    </message>
    <message>
        <source>{source}: column {name} holds the groups. Take it out of the features.</source>
        <translation>{source}：{name} 列是组别。请把它从特征中去掉。</translation>
    </message>
    <message>
        <source>{source}: column {name} is a measurement. Choose a column of groups.</source>
        <translation>{source}：{name} 列是测量值。请选择组别列。</translation>
    </message>
    <message>
        <source>{source}: column {name} needs two groups of at least {least} usable fish each. Add fish, or choose other columns.</source>
        <translation>{source}：{name} 列需要两个组，每组至少 {least} 尾可用的鱼。请增加鱼，或改选其他列。</translation>
    </message>
    <message>
        <source>{source}: cropping a photo needs {least} landmarks that most fish have. Mark more.</source>
        <translation>{source}：裁剪照片需要 {least} 个多数鱼都有的特征点。请再标注一些。</translation>
    </message>
    <message>
        <source>{source}: every fish has the same values. Choose other features.</source>
        <translation>{source}：所有鱼的数值都相同。请选择其他特征。</translation>
    </message>
    <message>
        <source>{source}: every fish has the same {names}. Choose other columns.</source>
        <translation>{source}：所有鱼的 {names} 都相同。请选择其他列。</translation>
    </message>
    <message>
        <source>{source}: no column was recognised as the {role}. Name it with --{role}. Columns: {names}.</source>
        <translation>{source}：未识别出 {role} 列。请用 --{role} 指定。现有的列：{names}。</translation>
    </message>
    <message>
        <source>{source}: no trait was shown to bear on {names}. Use --keep-all to see their coefficients.</source>
        <translation>{source}：没有性状显示出对 {names} 的作用。可用 --keep-all 查看各性状的系数。</translation>
    </message>
    <message>
        <source>{source}: one column is used twice in {roles}. Name another.</source>
        <translation>{source}：{roles} 中有一列用了两次。请另指定一列。</translation>
    </message>
    <message>
        <source>{source}: the size correction needs a filled size column beside the features. Name one.</source>
        <translation>{source}：大小校正需要特征之外另有一列填好的大小指标。请指定一列。</translation>
    </message>
    <message>
        <source>{source}: these ids stand for fish with different parents: {ids}. Give each fish an id of its own.</source>
        <translation>{source}：这些编号对应亲本不同的鱼：{ids}。请给每尾鱼单独的编号。</translation>
    </message>
    <message>
        <source>{source}: too many fish have no usable photo ({count}): {names}. The first: {problem}</source>
        <translation>{source}：没有可用照片的鱼太多（{count} 尾）：{names}。第一尾：{problem}</translation>
    </message>
    <message>
        <source>{source}: {count} features are over the limit of {limit}. Choose fewer.</source>
        <translation>{source}：{count} 个特征超过上限 {limit}。请少选一些。</translation>
    </message>
    <message>
        <source>{source}: {names} can be calculated from the other traits. Leave that out.</source>
        <translation>{source}：{names} 可由其他性状算出。请将其去掉。</translation>
    </message>
    <message>
        <source>{source}: {name} records catch or effort, which a forecast cannot know. Leave it out.</source>
        <translation>{source}：{name} 是渔获量或捕捞努力量，预报时无法得知。请去掉。</translation>
    </message>
    <message>
        <source>{study} has no fish yet. Capture or import some first.</source>
        <translation>{study} 还没有鱼。请先采集或导入。</translation>
    </message>
    <message>
        <source>{study} is damaged. Problems: {count}.</source>
        <translation>{study} 已损坏，有 {count} 个问题。</translation>
    </message>
    <message>
        <source>{study} is intact.</source>
        <translation>{study} 完好。</translation>
    </message>
    <message>
        <source>{summary}, CV {cv:.1%}</source>
        <translation>{summary}，变异系数 {cv:.1%}</translation>
    </message>
    <message>
        <source>{tag} is a new tag.</source>
        <translation>{tag} 是新标签。</translation>
    </message>
    <message>
        <source>{text} is not a pair of coordinates</source>
        <translation>{text} 不是一对坐标</translation>
    </message>
    <message>
        <source>{text} under {header}, line {line}</source>
        <translation>第 {line} 行 {header} 列的 {text}</translation>
    </message>
    <message>
        <source>{title} (simulated rig)</source>
        <translation>{title}（模拟测量台）</translation>
    </message>
    <message>
        <source>{title} ({shown} of {count} fish)</source>
        <translation>{title}（{count} 尾中的 {shown} 尾）</translation>
    </message>
    <message>
        <source>{top} divided by {bottom}</source>
        <translation>{top} 除以 {bottom}</translation>
    </message>
    <message>
        <source>{total} fish</source>
        <translation>共 {total} 尾</translation>
    </message>
    <message>
        <source>{trait} needs two or more different values to rank by.</source>
        <translation>{trait} 至少要有两个不同的数值才能排序。</translation>
    </message>
    <message>
        <source>{trait} {length_mm:.0f} mm</source>
        <translation>{trait} {length_mm:.0f} mm</translation>
    </message>
    <message>
        <source>{unit} per pixel</source>
        <translation>{unit}/像素</translation>
    </message>
    <message>
        <source>{value:g} mm per pixel cannot be right. Give a number from {low:f} to {high}.</source>
        <translation>每像素 {value:g} mm 不合理。请给出 {low:f} 至 {high} 之间的数。</translation>
    </message>
    <message>
        <source>{value} is not a count of points</source>
        <translation>{value} 不是有效的点数</translation>
    </message>
    <message>
        <source>{year}-{month:02}: {share:.0%} right</source>
        <translation>{year}-{month:02}：正确率 {share:.0%}</translation>
    </message>
    <message>
        <source>± 95%</source>
        <translation>± 95%</translation>
    </message>
    <message>
        <source>“{key}” is missing or wrong: {cause}.</source>
        <translation>“{key}”缺失或有误：{cause}。</translation>
    </message>
    <message>
        <source>“{key}” must be bytes, written as Latin-1 text.</source>
        <translation>“{key}”必须是字节，以 Latin-1 文本写出。</translation>
    </message>
    <message>
        <source>“{name}” does not name one camera. The cameras are: {names}.</source>
        <translation>“{name}”不能确定唯一的相机。现有相机：{names}。</translation>
    </message>
    <message>
        <source>“{text}” is no board size. Give the inner corners along each side, as in 9x6.</source>
        <translation>“{text}”不是标定板规格。请给出两边的内角点数，如 9x6。</translation>
    </message>
    <message>
        <source>“{text}” is no scale. Type the millimetres that one pixel covers, such as 0.125.</source>
        <translation>“{text}”不是比例尺。请输入一个像素对应的毫米数，如 0.125。</translation>
    </message>
    <message>
        <source>“{text}” is no tag. Read the tag again, or click a field before you type.</source>
        <translation>“{text}”不是标签号。请重新读取标签；要打字请先点击输入框。</translation>
    </message>
    <message>
        <source>“{text}” is no tag. Set the reader to send decimal or hex, with a US keyboard layout.</source>
        <translation>“{text}”不是标签号。请把读取器设为发送十进制或十六进制，并切换到英文（美式）键盘。</translation>
    </message>
    <message>
        <source>“{text}” is not a clear date. Type it as year, month, day: 2026-10-01.</source>
        <translation>“{text}”不是明确的日期。请按年、月、日输入：2026-10-01。</translation>
    </message>
    <message>
        <source>“{text}” is not a clear length. Type millimetres, such as 31.5.</source>
        <translation>“{text}”不是明确的长度。请输入毫米数，如 31.5。</translation>
    </message>
    <message>
        <source>“{text}” is not a clear mass. Type grams, such as 352 or 352.5.</source>
        <translation>“{text}”不是明确的重量。请输入克数，如 352 或 352.5。</translation>
    </message>
    <message>
        <source>“{text}” is not a day. Type year, month and day, such as 2026-10-01.</source>
        <translation>“{text}”不是日期。请按年、月、日输入，例如 2026-10-01。</translation>
    </message>
    <message>
        <source>“{text}” lacks an = sign. See fishstation rank --help.</source>
        <translation>“{text}”缺少等号。请参见 fishstation rank --help。</translation>
    </message>
    <message>
        <source>“{value}” is not a choice for {name}. Choose one of: {choices}.</source>
        <translation>“{value}”不是 {name} 的选项。请从以下选项中选择：{choices}。</translation>
    </message>
    <message>
        <source>◀ Previous</source>
        <translation>◀ 上一尾</translation>
    </message>
</context>
</TS>
