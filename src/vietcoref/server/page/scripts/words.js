// Everything that the page says, as [Vietnamese, English].

const count = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;

const WORDS = {
  new: ["Mới", "New"],
  headline: ["Ai là ai trong văn\u00a0bản tiếng\u00a0Việt?", "Who is who in a Vietnamese text?"],
  lead: [
    "Tìm các chuỗi đồng tham chiếu, viết lại văn bản bằng tên riêng và vẽ đồ thị quan hệ. Sửa chỗ sai rồi tải về để huấn luyện.",
    "Find the coreference chains, rewrite the text with names and draw its relations. Correct the result, and download it to train on.",
  ],
  draft: ["Dán văn bản tiếng Việt, hoặc thả tệp vào đây", "Paste Vietnamese text, or drop a file here"],
  resolve: ["Phân tích", "Resolve"],
  open: ["Mở tệp…", "Open a file…"],
  try: ["Thử:", "Try:"],
  news: ["Tin tức", "News"],
  story: ["Truyện", "Story"],
  fileOptions: ["Tùy chọn đọc tệp", "Options for reading a file"],
  format: ["Định dạng (from)", "Format (from)"],
  byExtension: ["theo đuôi tệp", "by extension"],
  textField: ["Trường văn bản (text_field)", "Text field (text_field)"],
  encoding: ["Bảng mã (encoding)", "Encoding"],
  recent: ["Đã lưu trong trình duyệt này", "Saved in this browser"],
  forget: ["Xóa", "Delete"],
  reallyForget: [(title) => `Xóa “${title}” và mọi chỉnh sửa?`, (title) => `Delete “${title}” and its corrections?`],
  privacy: [
    "Chỉnh sửa được lưu trong trình duyệt, không lưu trên máy chủ.",
    "Corrections are saved in the browser, not on the server.",
  ],
  documents: [(n) => `${n} văn bản`, (n) => count(n, "document")],
  previous: ["Văn bản trước", "Previous document"],
  next: ["Văn bản sau", "Next document"],
  position: ["Số thứ tự văn bản", "Document number"],
  undo: ["Hoàn tác", "Undo"],
  redo: ["Làm lại", "Redo"],
  download: ["Tải về", "Download"],
  text: ["Văn bản", "Text"],
  howToCorrect: ["Bấm vào đề cập để sửa, bôi đen để thêm", "Click a mention to correct it; select words to add one"],
  doubts: [(n) => `${n} chỗ chưa chắc`, (n) => `${n} doubtful`],
  nextDoubt: ["Đến chỗ chưa chắc tiếp theo", "Go to the next doubtful mention"],
  entities: ["Thực thể", "Entities"],
  counts: [
    (e, m) => `${e} thực thể, ${m} đề cập`,
    (e, m) => `${count(e, "entity", "entities")}, ${count(m, "mention")}`,
  ],
  rewritten: ["Viết lại", "Rewritten"],
  threshold: ["Ngưỡng", "Threshold"],
  thresholdHint: [
    "Đề cập có độ tin cậy thấp hơn được coi là chưa chắc và giữ nguyên",
    "Mentions with less confidence count as doubtful and are left as they are",
  ],
  natural: ["Tự nhiên", "Natural"],
  literal: ["Máy móc", "Literal"],
  copy: ["Sao chép", "Copy"],
  copied: ["Đã sao chép văn bản viết lại.", "The rewritten text is copied."],
  relations: ["Quan hệ", "Relations"],
  graph: ["Đồ thị", "Graph"],
  enlarge: ["Toàn màn hình", "Full screen"],
  list: ["Danh sách", "List"],
  noRelations: ["Không tìm thấy quan hệ nào", "None found"],
  surest: [(n, all) => `Chỉ vẽ ${n} trong ${all}`, (n, all) => `The surest ${n} of ${all} are drawn`],
  isMention: ["là đề cập", "is a mention"],
  isLinked: ["đúng thực thể", "right entity"],
  kind: ["Dạng", "Kind"],
  type: ["Loại", "Type"],
  confirm: ["Đúng rồi", "This is right"],
  remove: ["Bỏ đề cập", "Remove mention"],
  moveTo: ["Chuyển sang", "Move to"],
  addTo: ["Thêm làm đề cập của", "Add as a mention of"],
  mergeInto: ["Gộp vào", "Merge into"],
  newEntity: ["Thực thể mới", "New entity"],
  findEntity: ["Tìm thực thể", "Find an entity"],
  mentions: ["Các đề cập", "Mentions"],
  split: ["Tách các mục đã chọn", "Split off the ticked"],
  close: ["Đóng", "Close"],
  retry: ["Thử lại", "Try again"],
  crossing: [(text) => `Đề cập không được cắt ngang “${text}”.`, (text) => `A mention cannot cut across “${text}”.`],
  emptyFile: ["Tệp không có văn bản nào.", "The file holds no document."],
  unreachable: ["Không kết nối được với máy chủ.", "The server cannot be reached."],
  unsaved: [
    (cause) => `Trình duyệt không lưu được (${cause}). Hãy tải kết quả về trước khi rời trang.`,
    (cause) => `The browser could not save (${cause}). Download the result before you leave.`,
  ],
  leftOut: [
    "SACR chỉ giữ các đề cập và chuỗi của chúng. JSON Lines giữ được tất cả.",
    "SACR holds only mentions and their chains. JSON Lines keeps everything.",
  ],
  unvisited: [
    (n) => `Bỏ qua ${n} văn bản chưa phân tích.`,
    (n) => `Left out: ${count(n, "document")} not yet resolved.`,
  ],
  person: ["người", "person"],
  group: ["nhóm người", "group"],
  organization: ["tổ chức", "organization"],
  location: ["địa điểm", "location"],
  thing: ["sự vật", "thing"],
  plain: ["đại từ, danh ngữ", "pronoun or phrase"],
  name: ["tên riêng", "name"],
  attribute: ["thuộc tính", "attribute"],
  LOCATED: ["ở", "located in"],
  "PART-WHOLE": ["thuộc", "part of"],
  "PERSONAL-SOCIAL": ["thân quen", "personal"],
  AFFILIATION: ["thành viên", "affiliated"],
};

const LANGUAGES = ["vi", "en"];

export const language = () => document.documentElement.lang;

export function say(key, ...details) {
  const words = WORDS[key][LANGUAGES.indexOf(language())];
  return typeof words === "function" ? words(...details) : words;
}

export const percent = (share) => `${Math.floor(share * 100 + 1e-9)}%`;

export function preferredLanguage() {
  const asked = navigator.languages.map((tag) => tag.split("-")[0]);
  return asked.find((tag) => LANGUAGES.includes(tag)) ?? "en";
}

/** Set the language, and word the fixed parts of the page in it. */
export function speak(chosen) {
  document.documentElement.lang = chosen;
  for (const part of document.querySelectorAll("[data-word]")) part.textContent = say(part.dataset.word);
  for (const part of document.querySelectorAll("[data-label]")) part.ariaLabel = say(part.dataset.label);
  for (const part of document.querySelectorAll("[data-hint]")) {
    const hint = say(part.dataset.hint);
    part[part.matches("textarea") ? "placeholder" : "title"] = hint;
    if (part.matches("textarea, input, #pager button, [role=group]")) part.ariaLabel = hint;
  }
}
