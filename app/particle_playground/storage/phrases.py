"""The preset dictionary of version 2: what most headers say. `coding` rehearses it too.

Every link that has been shared depends on these very bytes. Only a new version may change them.
"""

PHRASES = (
    b'"zones":[{"number":1,"direction":0.0,"strength":260.0}],"labels":[{"text":"'
    b'{"kind":"heater","temperature":{"kind":"cooler",{"kind":"valve","open":false},'
    b'{"kind":"pump","head":"on":true},{"kind":"meter","net":0,"ticks":[],"before":[]},'
    b'"styles":[{"number":2,"role":"thrown","effect":["particle.x","f32",0],'
    b'"emitters":[{"x":"y":"owed":0.0,"ticks":"came_from":null,"effect":{"emitter":"point",'
    b'"emitter":"disc","extent":3.0,"count":0,"rate":9.0,"pattern":"spray","direction":90.0,'
    b'"spread":40.0,"speed":25.0,"lifetime":4.0,"variety":0.4,"gravity":-0.16,'
    b'"gravity_variety":0.0,"drag":0.9,"sway":0.0,"spin":0.0,"bounce":0.0,"sprite":"puff",'
    b'"size":2.6,"end_size":3.2,"colors":["#b9bcc8","#62667a"],"palette":[],"opacity":0.3,'
    b'"fade":1.0,"flicker":0.0,"trail":0.0,"blend":"normal","ignites":false,'
    b'"lands_as":"nothing","child":null}}],"labels":[],"show_started":0,'
    b'"fixtures":[{"kind":"source","x":"y":"cells":[1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1],'
    b'"material":"water","rate":600.0,"total":0,"owed":0.0},{"kind":"sink","x":'
    b'["cell.burning","u8",["cell.grain","u8",["cell.timer","u8",["cell.zone","u8",'
    b'["cell.warmth","i8","edges"]],"shaded":false,'
    b'{"width":640,"height":360,"seed":7,"capacity":100000,"sleep":true,"tick":0,'
    b'"forces":{"gravity":160.0,"wind":0.0,"drag":0.1,"bounce":0.5,"viscosity":0.5},'
    b'"materials":["empty","sand","soil","salt","snow","seed","water","oil","honey","acid",'
    b'"lava","stone","wood","metal","glass","ice","plant","wall","fire","gunpowder","fuse",'
    b'"rocket","gas","smoke","steam","brine","mud","shoot","flower"],"materials_source":[],'
    b'"zones":[],"pipe":[],"fixtures":[],"particles":0,"styles":[],"dice":0,"emitters":[],'
    b'"labels":[],"show_started":null,"flash":null,"light":true,"shaded":true,'
    b'"arrays":[["cell.material","u8",'
)
