declare module 'opencc-js/dict/TSCharacters' {
  /** `traditional simplified`, in pairs separated by `|`. */
  const pairs: string;
  export default pairs;
}
