import { strings } from "../i18n";

export const t = strings({
  title: ["Landlord", "斗地主"],
  loading: ["Loading…", "加载中…"],
  loadFailed: ["This page could not be loaded.", "页面加载失败。"],
  reload: ["Reload", "刷新"],
  reconnecting: ["Reconnecting…", "正在重新连接…"],
  outdated: ["This page does not match the server's version.", "页面与服务器的版本不一致。"],
  dismiss: ["Dismiss", "知道了"],
  lobby: ["Lobby", "大厅"],
  backToTable: ["Back to the table", "回到牌桌"],
  yourTurn: ["Your turn! Back to the table", "轮到你了！回到牌桌"],
  deskWaits: ["Your tournament desk is waiting", "比赛开始了，快入座"],
  noPage: ["There is no such page", "没有这个页面"],

  unbanned: ["Your ban has been lifted", "封禁已解除"],
  cancel: ["Cancel", "取消"],

  settings: ["Settings", "设置"],
  language: ["Language · 语言", "语言 · Language"],
  theme: ["Theme", "主题"],
  auto: ["Auto", "跟随系统"],
  light: ["Light", "浅色"],
  dark: ["Dark", "深色"],
  largeType: ["Large type", "大字模式"],
  install: ["Install as an app", "安装到桌面"],
  tabGuest: ["Be a new guest in this tab", "在此标签页换个游客身份"],
  tabGuestWhy: ["For several players on one computer.", "方便几个人在同一台电脑上玩。"],
  ownPlayer: ["Return to this browser's player", "换回本浏览器的身份"],
});

/** Why the table went away, by the reason in `desk:gone`. Leaving needs no explanation. */
export const goneBecause = strings({
  idle: ["You were not ready in time, so your seat was freed", "你一直没有准备，座位已让出"],
  removed: ["You were removed from the desk", "你已被请离牌桌"],
  closed: ["The desk has closed", "牌桌已解散"],
  away: ["You were away too long to keep your seat", "你离开太久，座位没能保留"],
});
