"""What the coder learns from before it starts, so that a link need not teach it the usual."""

from ..phrases import PHRASES

_EFFECT = (
    b'"effect":{"emitter":"point","extent":10.0,"count":50,"rate":0.0,"pattern":"spray",'
    b'"direction":90.0,"spread":360.0,"speed":100.0,"lifetime":2.0,"variety":0.4,"gravity":1.0,'
    b'"gravity_variety":0.0,"drag":0.0,"sway":0.0,"spin":0.0,"bounce":1.0,"sprite":"disc",'
    b'"size":1.2,"end_size":0.2,"colors":["#ffffff"],"palette":[],"opacity":1.0,"fade":0.6,'
    b'"flicker":0.0,"trail":0.0,"blend":"add","ignites":false,"lands_as":"nothing","child":null}'
)
_START = (
    b'{"width":640,"height":360,"seed":7,"capacity":100000,"sleep":true,"tick":0,'
    b'"forces":{"gravity":160.0,"wind":0.0,"drag":0.1,"bounce":0.5,"viscosity":0.5},'
    b'"materials":["empty","sand","soil","salt","snow","seed","water","oil","honey","acid",'
    b'"lava","stone","wood","metal","glass","ice","plant","wall","fire","gunpowder","fuse",'
    b'"rocket","gas","smoke","steam","brine","mud","shoot","flower"'
)
HEADERS = b"".join([
    PHRASES,
    _START,
    b',"rubble","shards","splinters","scrap","ash","hydrogen","beads","molten","rust","thermite",'
    b'"cement","concrete","dynamite","wax","paraffin","wick","flamelet","nitrogen","fog","argon",'
    b'"cloud","lightning","cloner","battery","wire","lamp","igniter","root","straw","mist","ant",'
    b'"sandstone","clay","fish","fishbone","bird","firefly","rabbit"],"materials_source":[],'
    b'"zones":[],"pipe":[],"fixtures":[{"kind":"fan","direction":0.0,"speed":120.0,"on":true},'
    b'{"kind":"attractor","strength":"swirl":{"kind":"sensor","percent":{"kind":"thermostat",'
    b'{"kind":"inverter",{"kind":"delay","seconds":1.0,"tripped":false,"ticks_left":0},'
    b'{"kind":"hinge","x":320,"y":180,"cells":[115521],"speed":0.0},'
    b'{"kind":"switch","x":456,"y":297,"cells":[189256,1,1,1,635,1,1,1,1,1,634,1,1],"on":false}],'
    b'"pieces":1,"breakable":true,"edges":"open","particles":0,"styles":[],"dice":0,'
    b'"emitters":[{"x":123.45,"y":67.89,"owed":0.0,"ticks":0,"came_from":[123.45,67.89],',
    _EFFECT,
    b'},{"x":98.76,"y":543.21,"owed":0.0,"ticks":0,"came_from":[98.76,543.21],',
    _EFFECT,
    b'}],"labels":[],"show_started":0,"flash":null,"background":"day","light":true,"loss":3,'
    b'"arrays":[["cell.material","u8",0],["cell.grain","u8",0],'
    b'["cell.charge","u8",0],["cell.warmth","i8",0],["cell.piece","u16",0],'
    b'["piece.vx","f64",0],["piece.vy","f64",0],["piece.spin","f64",0]]}',
    _START,
    b'],"materials_source":[],"zones":[],"pipe":[],"fixtures":[],"breakable":true,"edges":"sky",'
    b'"particles":0,"styles":[],"dice":0,"emitters":[],"labels":[],"show_started":null,'
    b'"flash":null,"light":true,"loss":0,"arrays":[["cell.material","u8",0]]}',
])  # fmt: skip
